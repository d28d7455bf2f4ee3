import { expect, test } from "vitest";
import { fetchTable, lackedByFetch } from "../../../gateway/formats/exports/fetch.ts";
import { findingsFor } from "../../support/findings.ts";

const raw = { rawFile: "a.fil", rawSampleTimeS: 1e-3 };
const { candidates } = findingsFor([
  { timeS: 1000, dm: 50, widthMs: 0.2 },
  { timeS: 2000, dm: 50, score: 0 },
]);
const cells = (name, observation) => [
  ...fetchTable(candidates, observation).columns.find((it) => it.name === name).numbers,
];

test("barycentric seconds become the telescope's", () => {
  // Heading for the source at 29.8 km/s, the telescope meets 1,000 s of its pulses in 99 ms less.
  const ahead = { ...raw, barycentric: true, mjd: 54731.65, raDeg: 90, decDeg: 23.44 };
  expect(cells("stime", ahead)).toEqual([expect.closeTo(999.9007, 3)]);
  expect(cells("stime", { ...ahead, barycentric: false })).toEqual([1000]);
  expect(lackedByFetch({ ...raw, barycentric: true }, true)).toEqual(["mjd", "ra and dec"]);
});

test("a width is at least one sample, and times must count from the start", () => {
  expect(cells("width", raw)).toEqual([0]);
  expect(lackedByFetch(raw, false)).toEqual(["mjd"]);
});
