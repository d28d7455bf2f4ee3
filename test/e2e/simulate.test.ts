import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { singlepulseText } from "../../gateway/formats/simulated/singlepulse-text.ts";
import { pulsift } from "../support/cli.ts";
import { readRows } from "../support/csv.ts";
import { scratchFolders } from "../support/scratch.ts";

const scratch = scratchFolders();
const SMALL = ["--duration-s", 3, "--high-dm", 200];
const contents = (folder) => readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")]);

test("writes PRESTO's files, and truth whose peak is one of their rows", () => {
  const out = scratch();
  const { status, stderr } = pulsift([
    "simulate",
    "--out",
    out,
    ...SMALL,
    "--count",
    1,
    "--pulse",
    "1,80,2,25",
    "--interferers",
    2,
  ]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^Wrote 1 beam .* Pulses: 1,/)]);
  expect(readdirSync(out)).toEqual(["interference.csv", "lband_b01.inf", "lband_b01.singlepulse", "truth.csv"]);
  const [pulse] = readRows(join(out, "truth.csv"));
  expect(pulse).toMatchObject({ beam: "lband_b01", kind: "frb", time_s: "1", dm: "80", period_s: "" });
  const rows = readFileSync(join(out, "lband_b01.singlepulse"), "utf8").split("\n");
  expect(rows.map((row) => row.trim().split(/ +/).slice(0, 3).map(Number))).toContainEqual(
    [pulse.peak_dm, pulse.snr, pulse.peak_time_s].map(Number),
  );
  expect(readRows(join(out, "interference.csv"))).toHaveLength(2);
  expect(readFileSync(join(out, "lband_b01.inf"), "utf8")).toMatch(
    /Central freq of low channel \(MHz\) += +1250\.29296875\n/,
  );
});

test("rows have PRESTO's layout, also where a value outgrows its column", () => {
  const events = {
    dm: [0, 12345.6],
    snr: [5.004, 99999.999],
    timeS: [0, 258.306583],
    sample: [0, 1972523],
    downfact: [1, 150],
  };
  expect(
    Buffer.concat([...singlepulseText(events)])
      .toString()
      .split("\n")
      .slice(1),
  ).toEqual([
    "   0.00    5.00      0.000000          0       1",
    "12345.60 100000.00    258.306583    1972523     150",
    "",
  ]);
});

test("the files do not depend on the thread count", () => {
  const [one, two] = [1, 2].map((threads) => {
    const out = scratch();
    expect(pulsift(["simulate", "--out", out, ...SMALL, "--threads", threads]).status).toBe(0);
    return contents(out);
  });
  expect(one).toHaveLength(10);
  expect(two).toEqual(one);
});

test("wrong usage names the flag", () => {
  const { status, stderr } = pulsift(["simulate", "--out", scratch(), "--max-downfact", 999]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining("--max-downfact: must be a whole number from 1 to 300"),
  ]);
});

test("a folder that holds other beams is left as it was", () => {
  const out = scratch();
  for (const file of ["real.singlepulse", "truth.csv"]) writeFileSync(join(out, file), "mine");
  const before = contents(out);
  const { status, stderr } = pulsift(["simulate", "--out", out]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("holds other beams, such as real.singlepulse")]);
  expect(contents(out)).toEqual(before);
});
