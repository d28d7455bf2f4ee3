import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unescapeFormula } from "../../../gateway/formats/spreadsheet-text.ts";
import { csvChunks } from "../../../gateway/formats/write-csv.ts";
import { numberColumn, textColumn } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { FUZZ } from "../../support/fuzz.ts";

const core = createCore();
const text = (...columns) => Buffer.concat([...csvChunks({ columns }, core)]).toString();
const cells = (numbers) => text({ name: "x", numbers }).split("\n").slice(1, -1);
const decimals = (digits) =>
  fc
    .tuple(fc.integer({ min: 1 - 10 ** digits, max: 10 ** digits - 1 }), fc.integer({ min: -14, max: 4 }))
    .map(([mantissa, exponent]) => Number(`${mantissa}e${exponent}`));
const check = (values, property) =>
  fc.assert(fc.property(fc.array(values, { minLength: 100, maxLength: 200 }), property), FUZZ);

test("writes numbers, gaps and texts", () => {
  const written = text(
    textColumn("beam", ["a,b", "=1+1", "-5.2", "é\n"]),
    numberColumn("x", Float64Array.of(-1.5, Number.NaN, 1e21, Number.NEGATIVE_INFINITY)),
    { name: "dm", numbers: Float32Array.of(217.1, 0, 0.001, 12345.67) },
    { name: "@n", numbers: Uint32Array.of(0, 10, 100000, 2 ** 32 - 1) },
  );
  expect(written).toBe(
    `beam,x,dm,'@n\n"a,b",-1.5,217.1,0\n'=1+1,,0,10\n-5.2,1e+21,0.001,100000\n"é\n",-Infinity,12345.67,4294967295\n`,
  );
});

test("a table with no rows is its header, and a long one is whole", () => {
  expect(text(textColumn("a", []), numberColumn("b", new Float64Array(0)))).toBe("a,b\n");
  const numbers = Uint32Array.from({ length: 150_000 }, (_, i) => i * 9);
  expect(cells(numbers).join()).toBe(numbers.join());
});

test("every number reads back the same", () => {
  check(fc.double({ noNaN: true }), (all) => cells(new Float64Array(all)).every((cell, i) => +cell === all[i]));
  check(fc.float({ noNaN: true }), (all) =>
    cells(new Float32Array(all)).every((cell, i) => Math.fround(+cell) === all[i]),
  );
});

test("short decimals are written as JavaScript writes them, also from 32 bits", () => {
  // Beyond this range, a number may get more digits than it needs.
  const isUsual = (value) => Math.abs(value) >= 1e-6 && Math.abs(value) < 1e6;
  check(decimals(8).filter(isUsual), (all) => void expect(cells(new Float64Array(all))).toEqual(all.map(String)));
  const inRange = decimals(6).filter(isUsual);
  check(inRange, (all) => void expect(cells(new Float32Array(all))).toEqual(all.map(String)));
});

test("any text comes back, and none is a formula", () => {
  check(fc.string({ unit: fc.constantFrom(..."'=+-@\t\r\n\",; 1aé") }), (texts) => {
    const read = parse(text(textColumn("a", texts), textColumn("b", texts)), { from: 2 }).map(([cell]) => cell);
    expect(read.map(unescapeFormula)).toEqual(texts);
    expect(read.filter((cell) => /^\s*[=+\-@]/.test(cell) && Number.isNaN(+cell))).toEqual([]);
  });
});
