import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { overlay } from "../../../gateway/formats/beams-table.ts";
import { parseBeams } from "../../../gateway/library/parse-beams.ts";
import { judgeListed } from "../../../services/sources/judge-listed.ts";
import { FUZZ } from "../../support/fuzz.ts";

const read = (text, name = "a.cand") => parseBeams(Buffer.from(text), name);

const HEIMDALL =
  "12.5\t27000070\t1728\t4\t300\t350.5\t80\t27000060\t27000090\t\n6.2\t9256\t0.592384\t0\t6\t0.2\t1\t9256\t9257\t\n";
const transientx = (...rows) =>
  rows
    .map(({ timeS, dm = 300, widthMs = 2, snr = 12, low = 1200, high = 1500 }, at) =>
      [
        "cfbf00000",
        at + 1,
        (60000.25 + timeS / 86400).toFixed(15),
        dm,
        widthMs,
        snr,
        low,
        high,
        "a.png",
        "01",
        "my night.fil\n",
      ].join("\t"),
    )
    .join("");
const NAMED = "J0000-00_60000.2500000000_cfbf00000.cands";

describe("Heimdall", () => {
  test.each([HEIMDALL, HEIMDALL.replaceAll("\t\n", "\r\n"), `# S/N and so on\n${HEIMDALL.replaceAll("\t", " ")}\n`])(
    "gives times to the sample, and widths in seconds (%#)",
    async (text) => {
      const [{ name, listed, observation }] = await read(text);
      expect([name, observation.rawSampleTimeS, observation.pointing]).toEqual(["a", 64e-6, undefined]);
      expect([...listed.timeS]).toEqual([1728.00448, 0.592384]);
      expect([...listed.widthS]).toEqual([Math.fround(16 * 64e-6), Math.fround(64e-6)]);
      expect(listed.stopTimeS[0] - listed.startTimeS[0]).toBeCloseTo(30 * 64e-6, 9);
    },
  );

  test("makes one pointing of a coincidencer's beams, whatever their masks", async () => {
    const [first, second] = HEIMDALL.split("\n");
    const beams = await read(`${first}1\t4293984257\t3\t12.5\t3\n${second}9\t-1\t3\t7\t11\n`);
    expect(beams.map(({ name, observation }) => [name, observation.pointing])).toEqual([
      ["a_3", "a"],
      ["a_11", "a"],
    ]);
  });

  test.each(["", "\n", "\ufeff\r\n"])("takes the empty file %j for a beam with no candidates", async (text) => {
    expect((await read(text)).map(({ listed }) => listed.dm.length)).toEqual([0]);
  });

  test.each([
    [`${HEIMDALL}${HEIMDALL}7.1\t99\t0.006`, /a.cand:5: expected \d+ cells/],
    ["7.1\t99\t0.006\n", /a.cand:1: expected Heimdall's 9 or 14 columns, or TransientX's 11, found 3/],
    [HEIMDALL.replace("\t4\t", "\t64\t"), /a.cand:1: column 4 \(log2 of the boxcar\) must be from 0 to 30/],
  ])("names the line that it cannot read (%#)", (text, message) => expect(read(text)).rejects.toThrow(message));
});

test("TransientX's times count from the start in its file's name, else from midnight, else from the table's MJD", async () => {
  const [named] = await read(transientx({ timeS: 12.5 }), NAMED);
  const [renamed] = await read(transientx({ timeS: 12.5 }), "a.cands");
  const placed = overlay(renamed, { observation: { mjd: 60000.25 } });
  expect([named, renamed, placed].map(({ listed, observation }) => [listed.timeS[0], observation.mjd])).toEqual([
    [12.5, 60000.25],
    [21612.5, 60000],
    [12.5, 60000.25],
  ]);
  expect(placed.listed.sample).toEqual(named.listed.sample);
});

test("listed candidates are judged by what they carry", async () => {
  const storm = [100, 200, 400, 500, 600, 700].map((dm, at) => ({ timeS: 50 + 0.1 * at, dm }));
  const repeater = [0, 1, 2, 3, 4, 5].map((at) => ({ timeS: 70 + 0.1 * at }));
  const rows = [
    [{ timeS: 1 }, "listed_pulse"],
    [{ timeS: 10, snr: 6.8 }, "listed_faint"],
    [{ timeS: 20, dm: 2, snr: 90 }, "listed_undispersed"],
    [{ timeS: 30, low: 1400, high: 1403 }, "listed_undispersed"],
    [{ timeS: 39.97, dm: 360, widthMs: 30, snr: 9 }, "listed_fragment"],
    [{ timeS: 40, snr: 60 }, "listed_pulse"],
    [{ timeS: 40.015, snr: 20 }, "listed_pulse"],
    ...storm.map((row) => [row, "listed_crowded"]),
    [{ timeS: 50.75, snr: 40 }, "listed_pulse"],
    ...repeater.map((row) => [row, "listed_pulse"]),
  ];
  const [{ listed }] = await read(transientx(...rows.map(([row]) => row).reverse()), NAMED);
  const { reason, accepted } = judgeListed("b", listed, undefined, 0.5);
  expect(reason).toEqual(rows.map(([, expected]) => expected));
  expect(accepted).toEqual(reason.map((it) => it === "listed_pulse"));
});

test("a damaged list is read or refused, and what is read gets scores", () => {
  const scrap = fc.string({ unit: fc.constantFrom(...'\n\t,"-#e .019'), maxLength: 4 });
  const texts = fc.constantFrom(HEIMDALL, transientx({ timeS: 1 }, { timeS: 2 }));
  return fc.assert(
    fc.asyncProperty(texts, fc.nat(), fc.nat(12), scrap, async (text, place, cut, put) => {
      const at = place % text.length;
      const beams = await read(text.slice(0, at) + put + text.slice(at + cut)).catch((error) => {
        expect(error.code, error.stack).toBe("invalid_argument");
        return [];
      });
      for (const { listed } of beams) {
        expect(judgeListed("b", listed, undefined, 0.5).score.every((score) => score >= 0 && score <= 1)).toBe(true);
      }
    }),
    FUZZ,
  );
});
