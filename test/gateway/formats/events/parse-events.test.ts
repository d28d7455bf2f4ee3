import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { spoolArchive } from "../../../../gateway/formats/events/archive.ts";
import { partitionClusters } from "../../../../gateway/formats/events/cluster-file.ts";
import { readInf } from "../../../../gateway/formats/events/inf.ts";
import { fileOfBytes, inspect } from "../../../../gateway/formats/events/input-file.ts";
import { beamsFromBytes, readBeam } from "../../../../gateway/formats/events/read-beam.ts";
import { createSpool } from "../../../../gateway/formats/spool.ts";
import { LIMITS } from "../../../../services/domain/limits.ts";
import { createCore } from "../../../../wasm-core/src/core.ts";
import {
  asHeld,
  infText,
  PRESTO_HEADER,
  prestoLine,
  prestoText,
  rowsOf,
  someRows,
  tarOf,
  writeFiles,
} from "../../../support/event-files.ts";
import { scratchFolders } from "../../../support/scratch.ts";

// For a long run: PULSIFT_FUZZ_RUNS=100000 PULSIFT_FUZZ_SEED=7.
const FUZZ = {
  numRuns: Number(process.env.PULSIFT_FUZZ_RUNS ?? 150),
  seed: Number(process.env.PULSIFT_FUZZ_SEED ?? 1),
};
const core = createCore();
const scratch = scratchFolders();
vi.setConfig({ testTimeout: 30_000 + FUZZ.numRuns * 50 });
const read = async (text) => rowsOf((await beamsFromBytes(core, "b", Buffer.from(text)))[0]);
const rows = someRows(1, { pulses: 1, noise: 5 });
const csv = (header, cell = (row) => row.join(",")) => `${header}\n${rows.map(cell).join("\n")}\n`;
const plain = csv("DM,SNR,time,sample,downfact");

describe("against Number()", () => {
  const digits = (min, max) =>
    fc.string({ unit: fc.constantFrom(..."0123456789"), minLength: min, maxLength: max, size: "max" });
  const decimal = fc.oneof(
    { weight: 9, arbitrary: fc.tuple(digits(1, 9), digits(0, 9)).map((parts) => parts.join(".")) },
    digits(1, 18),
    digits(1, 16).map((fraction) => `.${fraction}`),
    fc.double({ min: -1e30, max: 1e30, noNaN: true }).map((value) => value.toExponential()),
  );
  const whole = fc.oneof(
    fc.integer({ min: 1, max: 2 ** 32 - 1 }).map(String),
    digits(0, 8).map((text) => `${text}1`),
  );

  test("any digits, separator and line end", async () => {
    const gap = fc.constantFrom(" ", "   ", " ".repeat(70), "\t", " \t", ",", ", ", ";", "|");
    const table = fc.array(fc.tuple(decimal, decimal, decimal, whole, whole), { minLength: 1, maxLength: 30 });
    const property = fc.asyncProperty(table, gap, fc.constantFrom("\n", "\r\n", "\r"), async (cells, between, end) => {
      const text = cells.map((row) => row.join(between)).join(end);
      expect(await read(text)).toEqual(asHeld(cells.map((row) => row.map(Number))));
    });
    await fc.assert(property, FUZZ);
  });

  const upTo = (most) => fc.tuple(fc.nat(most), fc.nat(8)).map(([value, drop]) => Math.floor(value / 10 ** drop));
  const prestoRow = fc
    .tuple(upTo(2e6), upTo(2e6), fc.maxSafeNat(), fc.nat(12), upTo(2e8), upTo(1200))
    .map(([dm, snr, micros, places, sample, width]) => [
      dm / 100,
      snr / 100,
      (micros % 10 ** (places + 1)) / 1e6,
      sample,
      width + 1,
    ]);

  test("PRESTO's columns, also when outgrown", async () => {
    const property = fc.asyncProperty(fc.array(prestoRow, { minLength: 20 }), async (all) => {
      expect(await read(prestoText(all))).toEqual(asHeld(all));
    });
    await fc.assert(property, FUZZ);
  });

  test("a row with one byte changed is refused, or read as it stands", async () => {
    const property = fc.asyncProperty(
      prestoRow,
      fc.nat(47),
      fc.constantFrom(..."/:09 .-x\t\0"),
      async (row, at, byte) => {
        const good = prestoLine(row);
        const line = good.slice(0, at) + byte + good.slice(at + 1);
        const numbers = line
          .trim()
          .split(/\s+/)
          .slice(0, 5)
          .map((cell) => (cell.includes("x") ? Number.NaN : Number(cell)));
        const isRow =
          numbers.length === 5 && numbers.every((value, i) => (i < 3 ? !Number.isNaN(value) : value === value >>> 0));
        const reading = read(PRESTO_HEADER + good + line + good);
        if (!isRow) await expect(reading).rejects.toThrow(/^b:3: /);
        else if (numbers.slice(1).some(Boolean)) expect(await reading).toEqual(asHeld([row, numbers, row]));
      },
    );
    await fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns * 5 });
  });
});

describe("no bytes make a reader trap, or fail without naming the file", () => {
  const scrap = fc.oneof(
    fc.uint8Array({ maxLength: 8 }),
    fc
      .tuple(fc.constantFrom(...'\n\r,;" #.9=\t', "1,", "1 "), fc.constantFrom(1, 2, 17, 65, 300))
      .map(([text, count]) => Buffer.from(text.repeat(count))),
  );
  const edits = fc.array(fc.tuple(fc.nat(1500), fc.nat(20), scrap), { maxLength: 6 });
  const edit = (bytes, [at, cut, put]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]);
  const survey = csv("survey,mjd,pointing,beam,dm,snr,time,sample,downfact", (row, i) => `S,5,p,${i % 3},${row}`);
  const clusters = csv("beam,start_dm,stop_dm,start_time,stop_time", (_, i) => `b${i % 3},1,2.5,3,4.5`);
  const archive = tarOf({ "a.singlepulse": "1 6 1 10 3", "in.tar": tarOf({ "b.inf": "x" }) });
  const spool = createSpool(join(scratch(), "spool"));

  test.each([
    [
      "events",
      [prestoText(rows), plain, survey, gzipSync(plain), ""],
      (file) => beamsFromBytes(core, "b", file.source),
    ],
    ["clusters", [clusters], (file) => partitionClusters(file, spool)],
    [".inf", [infText()], readInf],
    ["archives", [archive, gzipSync(archive)], (file) => spoolArchive(file, spool)],
  ])("%s", async (_, seeds, reader) => {
    const property = fc.asyncProperty(fc.constantFrom(...seeds), edits, async (seed, changes) => {
      await reader(fileOfBytes("b", changes.reduce(edit, Buffer.from(seed)))).catch((error) => {
        expect(error).toMatchObject({ code: "invalid_argument", message: expect.stringMatching(/^b[:/]/) });
      });
    });
    await fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns * seeds.length });
  });
});

test.each(
  Object.entries({
    "repeated headers": rows.map((row) => prestoText([row])).join(""),
    "no header": rows.map(prestoLine).join(""),
    "no last line end": prestoText(rows).trimEnd(),
    "a sixth column": prestoText(rows).replaceAll(/(\d)\n/g, "$1   LCP  \n"),
    "an older spacing": prestoText(rows).replaceAll(/ {2}(.{3})\n/g, "$1\n"),
    "a byte-order mark and CRLF": `\ufeff${prestoText(rows).replaceAll("\n", "\r\n")}`,
    "UTF-16": Buffer.from(`\ufeff${plain}`, "utf16le"),
    gzip: Buffer.concat([gzipSync(plain.slice(0, 99)), gzipSync(plain.slice(99))]),
    "a title and empty rows": `Events of my beam, as found on Monday\n\n${plain.replaceAll("\n", "\n,,,,\n")}`,
    "an index and another order": csv(",Time (s),Sigma,Downfact,Sample,DM", ([a, b, c, d, e], i) => [i, c, b, e, d, a]),
    "semicolons and decimal commas": `DM;SNR;time;sample;downfact\n0;0;0;0;0\n${rows
      .map((row) => row.join(";"))
      .join("\n")
      .replaceAll(".", ",")}`,
    quotes: csv('"dm","snr","note","time","sample","downfact"', ([a, b, ...rest]) => `"${a}",${b},"a,""1"",2",${rest}`),
    "NumPy's exponents": csv("# saved", (row) => row.map((value) => value.toExponential(18)).join(" ")),
  }),
)("reads a file with %s as the clean one", async (_, text) => {
  expect(await read(text)).toEqual(asHeld(rows));
});

test("keeps an S/N that is not finite, and sample 0", async () => {
  const text = "0.00 inf 0.000000 0 300\n1.00 -nan 1.5 15 1\n";
  expect(await read(text)).toEqual([
    [0, Number.POSITIVE_INFINITY, 0, 0, 300],
    [1, Number.NaN, 1.5, 15, 1],
  ]);
});

test.each([
  [
    `${prestoText(rows.slice(0, 2))}  12.00    5.10      3.1`,
    /^b:4: expected 5 columns .* found 3\. Is the file still being written/,
  ],
  [prestoText([rows[0], [1, 6, 1, 10000, 150]]).slice(0, -2), /^b:3: the last line is cut off/],
  [`${PRESTO_HEADER}1 6 1 10 3\r\n\r\n1 six 1 10 3\n`, /^b:4: sigma must be a number, not "six"/],
  ["1 6 1 10 3\nnan 6 1 10 3\n", /^b:2: DM must be a finite number/],
  ["1 6 1 10 3\n1 6 1 4294967296 3\n", /^b:2: sample must be a whole number from 0 to 4294967295/],
  [
    'note,dm,snr,time,sample,downfact\n"a\nb",1,5,6,10,3\n',
    /^b:2: expected 6 columns \(as in the header\), .* within quotes/,
  ],
  ["dm,snr,time,sample,downfact\n1,5,6,1,10,3\n", /^b:2: expected 5 columns, as in the header, found 6/],
  ["dm,snr,time,sample,downfact\n#N/A,6,1,10,3\n", /^b:2: DM must be/],
  ["time,dm,snr,bin,width\n1,6,1,10,3\n", /^b:1: the header has no column named sample or downfact/],
  ["dm,snr,time (ms),sample,downfact\n1,6,1,10,3\n", /^b:1: the header has no column named time/],
  ["dm,dm,snr,time,sample,downfact\n", /^b:1: the header has two columns named dm/],
  ["mjd,dm,snr,time,sample,downfact\n5,1,6,1,10,3\nsoon,1,6,1,10,3\n5,1,6,1,10,3\n", /^b:3: mjd must be a number/],
  [
    `mjd,dm,snr,time,sample,downfact\n${someRows(1)
      .map((row, i) => `${i},${row}\n`)
      .join("")}`,
    /rows fall into \d+ observations/,
  ],
  ["1 6 1\n1 6 1 10 3\n", /^b:1: expected 5 columns/],
  ["Not found\n", /^b:1: expected 5 columns/],
  [gzipSync(plain).subarray(0, 60), /^b: the gzip data is damaged or cut off/],
])("names the line and the cause: %#", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test.each(["\n", "\r\n", "\r"])("counts lines ended by %j over many chunks", async (end) => {
  const many = someRows(2, { noise: 6000 });
  // Shifting the text moves the chunks' edges over a line end.
  for (let shift = 0; shift < 50; shift += 7) {
    const text = `${" ".repeat(shift)}\n${prestoText(many)}`.replaceAll("\n", end);
    await expect(read(`${text}x${end}`)).rejects.toThrow(`b:${many.length + 3}: `);
    expect((await read(text)).join()).toBe(asHeld(many).join());
  }
});

test("each of a beam's files has its own form and lines", async () => {
  const files = (last) =>
    Object.entries({ a: plain, b: prestoText(rows).trimEnd(), c: "", d: last }).map(([name, text]) =>
      fileOfBytes(name, Buffer.from(text)),
    );
  expect(rowsOf(await readBeam(core, "x", files(plain)))).toEqual(asHeld([...rows, ...rows, ...rows]));
  await expect(readBeam(core, "x", files(`${PRESTO_HEADER}1 2\n`))).rejects.toThrow(/^d:2: /);
});

test("a line may be as long as the limit, and no longer", async () => {
  const line = (bytes) => `1 6 1 10 3\n${"1 6 1 10 3".padEnd(bytes)}\n`;
  expect(await read(line(LIMITS.lineBytes))).toHaveLength(2);
  await expect(read(line(LIMITS.lineBytes + 1))).rejects.toThrow(/^b:2: the line is longer than the limit/);
});

test("endless comments are refused", async () => {
  const comments = (count) => `${"#a\n#b\n".repeat(count / 2)}1 6 1 10 3\n`;
  expect(await read(comments(LIMITS.linesWithoutRows))).toHaveLength(1);
  await expect(read(comments(LIMITS.linesWithoutRows + 2))).rejects.toThrow(/more than the limit of \d+ comments/);
});

test("a file that grows or shrinks while it is read is refused", async () => {
  for (const text of [`${plain}1,6,1,10,3\n`, plain.slice(0, -1)]) {
    const file = inspect(join(writeFiles(scratch(), { a: plain }), "a"));
    writeFileSync(file.label, text);
    await expect(readBeam(core, "a", [file])).rejects.toThrow(/a: it changed while it was read/);
  }
});
