import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileOfBytes } from "../../../../gateway/formats/events/input-file.ts";
import { readFolded } from "../../../../gateway/formats/folded/read-folded.ts";
import { mean } from "../../../../services/domain/moments.ts";
import { describeFolded } from "../../../../services/features/describe-folded.ts";
import { dataPath, lacksData } from "../../../support/data.ts";
import { correlation, makeBestprof, makePfd, makePhcx } from "../../../support/folded-files.ts";
import { FUZZ } from "../../../support/fuzz.ts";

const read = (name, content) => readFolded(fileOfBytes(name, Buffer.from(content)));
const peakOf = (values) => values.indexOf(Math.max(...values));
const featuresOf = (candidate) =>
  describeFolded([candidate])
    .columns.slice(3, 11)
    .map(({ numbers }) => numbers[0]);

test("a .pfd is turned to its best period and DM", async () => {
  const candidate = await read("a.pfd", makePfd());
  expect(candidate).toMatchObject({ periodS: 0.01, dm: 60, decDeg: -0.5, dmCurveKind: "chi2" });
  expect(peakOf(candidate.profile)).toBe(8);
  // 96 profiles, each with a pulse of height 3, less what whole bins lose.
  expect(candidate.profile[8] - 9600).toBeGreaterThan(0.75 * 96 * 3);
  expect(Math.abs(candidate.dmTrials[peakOf(candidate.dmCurve)] - 60)).toBeLessThan(2);
});

test("noise has a reduced chi-square of about 1", async () => {
  expect(mean((await read("a.pfd", makePfd({ height: 0, bins: 128 }))).dmCurve)).toBeCloseTo(1.05, 0.5);
});

test("byte order, gzip and a missing position change nothing else", async () => {
  const usual = await read("a.pfd", makePfd());
  expect(await read("a.pfd", makePfd({ isLittle: false }))).toEqual(usual);
  expect(await read("A.PFD.gz", gzipSync(makePfd()))).toEqual({ ...usual, name: "A.PFD.gz" });
  for (const position of [[], ["Unknown", "Unknown"]]) {
    expect(await read("a.pfd", makePfd({ position }))).toEqual({ ...usual, raDeg: undefined, decDeg: undefined });
  }
});

test("a fold of one time series has its trial's DM and no curve, with as few as 3 bins", async () => {
  const candidate = await read("a.pfd", makePfd({ subbands: 1, bins: 3 }));
  expect(candidate).toMatchObject({ dm: 60, dmCurveKind: "none" });
  expect(featuresOf(candidate).map(Number.isFinite)).toEqual([true, true, true, true, false, false, false, false]);
});

test("a .bestprof reads alike with any line ends, a BOM or UTF-16", async () => {
  const text = makeBestprof();
  const usual = await read("a.bestprof", text);
  expect(usual).toMatchObject({ dm: 56.77, periodS: expect.closeTo(0.0337, 12) });
  expect([...usual.profile]).toEqual([1000, 1001, 1050, 1002]);
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const other of [
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    `\ufeff${text}`,
    text.trim(),
    wide,
  ]) {
    expect(await read("a.bestprof", other)).toEqual(usual);
  }
});

test("PHCX gives the section that has a DM curve, and its moments", async () => {
  const candidate = await read("a.phcx", makePhcx({ profile: [5, 5, 5, 90], curve: [0, 0, 255, 255] }));
  expect(candidate).toMatchObject({ periodS: 0.5, dm: 1, raDeg: 251.25, decDeg: -33.5, dmCurveKind: "htru2" });
  const wanted = [63.75, (255 * Math.sqrt(3)) / 4, 2 / Math.sqrt(3), -2 / 3, 127.5, 127.5, 0, -2];
  expect(featuresOf(candidate)).toEqual(wanted.map((value) => expect.closeTo(value, 10)));
});

test("flat curves give finite features", async () => {
  expect(featuresOf(await read("a.phcx", makePhcx({ profile: [7, 7], curve: [3, 3] })))).toEqual([
    0, 0, 0, 0, 3, 0, 0, 0,
  ]);
});

const hugeClaim = makePfd();
hugeClaim.writeInt32LE(1_000_000, 12);

test.each(
  [
    ["a.pfd", "", "it is empty"],
    ["a.pfd", makePfd().subarray(0, -1), "Is it cut off?"],
    ["a.pfd", hugeClaim, "short of what its header lists"],
    ["a.pfd", "SIMPLE  =                    T", "PSRFITS"],
    ["a.pfd", makeBestprof(), "not a .pfd file"],
    ["a.bestprof", makeBestprof().slice(0, -11), "3 of its 4 bins"],
    ["a.bestprof", makeBestprof().slice(0, -2), ":11: the last value"],
    ["a.bestprof", makeBestprof([1, "nan", 3]), ":9: expected bin 1"],
    ["a.bestprof", "a,b\n1,2\n", "Is it a whole .bestprof file?"],
    ["a.phcx", makePhcx().slice(0, -20), "cut off"],
    ["a.phcx", makePhcx().replace("0AFF", "0A"), "<Profile> has 3 values, not 4"],
    ["a.phcx", makePhcx().replace("0AFF", "0AZZ"), "hexadecimal"],
    ["a.phcx", "<html/>", "not a PHCX file"],
    ["a.phcx", "<a>".repeat(33), "nested deeper than 32"],
    ["a.phcx", `<!DOCTYPE phcf [<!ENTITY e "text">]><phcf>&e;</phcf>`, "undefined entity"],
    ["a.phcx.gz", gzipSync(makePhcx()).subarray(0, 100), "damaged or cut off"],
    ["a.phcx.gz", gzipSync(Buffer.alloc(2 ** 24 + 1, " ")), "over the limit of 16 MiB"],
    ["a.txt", "text", "ends in .pfd, .bestprof or .phcx"],
  ].map(([name, content, message]) => ({ name, content, message })),
)("$name is refused with: $message", async ({ name, content, message }) => {
  const error = await read(name, content).catch((error) => error);
  expect(error.message).toContain(message);
  expect(error.message.startsWith(`${name}:`)).toBe(true);
});

test.each([
  ["a.pfd", () => makePfd({ parts: 2, subbands: 2, bins: 4 })],
  ["a.bestprof", makeBestprof],
  ["a.phcx", makePhcx],
])("a damaged %s is described, or refused by name", async (name, make) => {
  const whole = Buffer.from(make());
  const edits = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(edits, fc.nat(4 * whole.length), async (edits, length) => {
    const bytes = Buffer.from(whole);
    for (const [at, value] of edits) bytes[at] = value;
    const outcome = await read(name, bytes.subarray(0, length)).catch((error) => error);
    if (outcome instanceof Error) expect(`${outcome.code} ${outcome.message}`).toMatch(`invalid_argument ${name}:`);
    else expect(featuresOf(outcome).slice(0, 4).every(Number.isFinite)).toBe(true);
  });
  await fc.assert(property, FUZZ);
});

describe.skipIf(lacksData("folded"))("real files", () => {
  test.each([
    "M28A_bary_PSR_1824-2452A.pfd",
    "Ter5_080912_DM242.30_PSR_1748-2446A.pfd",
    "Ter5_080912_bary_DM238.30_ACCEL_Cand_2.pfd",
  ])("%s agrees with its .bestprof", async (name) => {
    const [ours, theirs] = await Promise.all(
      [name, `${name}.bestprof`].map((it) => readFolded(dataPath("folded", it))),
    );
    expect([ours.periodS, ours.dm]).toEqual([expect.closeTo(theirs.periodS, 14), theirs.dm]);
    expect(correlation(ours.profile, theirs.profile)).toBeGreaterThan(0.999);
  });

  test("HTRU2's PHCX gives the features that NumPy gives", async () => {
    const wanted = [126.132812, 44.081135, 0.186391, 0.499917, 0.674749, 9.31924, 20.284734, 493.575987];
    const candidate = await readFolded(dataPath("folded", "htru2.phcx.gz"));
    expect(featuresOf(candidate)).toEqual(wanted.map((value) => expect.closeTo(value, 5)));
  });

  test("HTRU1's PHCX has its profile in one section and its curve in another", async () => {
    const { profile, dmCurve, dmCurveKind, periodS } = await readFolded(dataPath("folded", "htru1.phcx"));
    expect([profile.length, dmCurve.length, dmCurveKind, periodS]).toEqual([64, 35, "hits", 0.00314104216523]);
  });
});
