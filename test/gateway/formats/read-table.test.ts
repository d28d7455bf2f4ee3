import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileOfBytes } from "../../../gateway/formats/events/input-file.ts";
import { featuresOf } from "../../../gateway/formats/table/features-of.ts";
import { readTable } from "../../../gateway/formats/table/read-table.ts";
import { csvChunks } from "../../../gateway/formats/write-csv.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import { numberColumn, textColumn } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { FUZZ } from "../../support/fuzz.ts";

const core = createCore();
const read = (content) => readTable(fileOfBytes("t.csv", Buffer.from(content)), { core });
const plain = ({ columns }) =>
  Object.fromEntries(columns.map(({ name, numbers, texts }) => [name, texts.length ? texts : [...numbers]]));

const CLEAN = "id,a,b,label\n007,1.5,-2,yes\nx2,,30.25,no\nx3,7,0.001,no\n";
const EXPECTED = {
  id: ["007", "x2", "x3"],
  a: [1.5, Number.NaN, 7],
  b: [-2, 30.25, 0.001],
  label: ["yes", "no", "no"],
};

describe("a table as people save it", () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      crlf: CLEAN.replaceAll("\n", "\r\n"),
      "bare CR, none at the end": CLEAN.trim().replaceAll("\n", "\r"),
      BOM: `\ufeff${CLEAN}`,
      "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      gzip: gzipSync(CLEAN),
      tabs: CLEAN.replaceAll(",", "\t"),
      "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
      blanks: CLEAN.replace(",,", ",nan,").replaceAll(",", "   "),
      padded: CLEAN.replaceAll(",", " , "),
      quoted: CLEAN.replace(/[^,\n]+/g, '"$&"'),
      titles: `The 12" run\n\nExported,2020\n${CLEAN}`,
      "padded title": `Run 5,,,\n,,,\n${CLEAN}`,
      "commented header": `# ${CLEAN}# end\n`,
      "empty rows": `${CLEAN.replace("\nx2", "\n\n  \nx2")},,,\n`,
      "trailing separator": CLEAN.replaceAll("\n", ",\n"),
      "repeated header": CLEAN.replace("x3", "id,a,b,label\nx3"),
      "a row commented out": CLEAN.replace("x3", "#x9,1,2,no\nx3"),
      "repeated commented header": `# ${CLEAN.replace("x3", "# id,a,b,label\nx3")}`,
      exponents: CLEAN.replace("30.25", "3.025000000000000000e+01").replace("0.001", "1E-3").replace(",,", ",?,"),
      ARFF: `% it's\n@RELATION r\n@attribute id string\n@attribute 'a' real\n@attribute b real\n@attribute label {yes,no}\n@data\n'007',1.5,-2,yes % it's\n% a, b\nx2,?,30.25,'no'\nx3,7,0.001,no%1\n`,
    }),
  )("%s", async (_, content) => expect(plain(await read(content))).toEqual(EXPECTED));

  test("without a header", async () => {
    expect(plain(await read("\ufeff1,?,0\r2,3,1"))).toEqual({
      column_1: [1, 2],
      column_2: [Number.NaN, 3],
      column_3: [0, 1],
    });
  });

  test("without a header, below Excel's line that names the separator", async () => {
    expect(plain(await read("sep=,\n1,2\n3,4\n"))).toEqual({ column_1: [1, 3], column_2: [2, 4] });
  });

  test("a first row is neither a comment nor a header for one bad cell", async () => {
    expect(plain(await read("#N/A,2\n3,4\n5,6\n"))).toEqual({ column_1: [Number.NaN, 3, 5], column_2: [2, 4, 6] });
    expect(plain(await read("#DIV/0!,2\n3,4\n5,6\n")).column_1).toEqual(["#DIV/0!", "3", "5"]);
    expect(plain(await read("name,dm,p\nA,about 2,1.5\nB,3,\nC,4,\n")).dm).toEqual(["about 2", "3", "4"]);
  });

  test("with pandas' numbered names", async () => {
    const { columns } = await read(",0,1,2,3\n0,5,6,7,1\n1,5,6,7,0\n");
    expect(columns.map(({ name }) => name).join()).toBe("index,0,1,2,3");
  });

  test("with line breaks in quotes", async () => {
    const content = 'a,"the\nnote",b\n1,"x, ""y""\n\nz",2\n3,w,4\n';
    expect(plain(await read(content))).toEqual({ a: [1, 3], "the\nnote": ['x, "y"\n\nz', "w"], b: [2, 4] });
    expect(plain(await read('\n1,"x\ny"\n2,z\n'))).toEqual({ column_1: [1, 2], column_2: ["x\ny", "z"] });
  });

  test("with only a header", async () => expect(plain(await read("a,b\n"))).toEqual({ a: [], b: [] }));

  test("a late text keeps the spelling of the cells above it", async () => {
    const { columns } = await read(`a,b\n${"01,2\n".repeat(50_000)}J1,2\n`);
    expect([columns[0].texts[0], columns[0].texts.at(-1), columns[1].numbers.length]).toEqual(["01", "J1", 50_001]);
  });
});

test.each(
  [
    ["", "t.csv: the file holds no table"],
    [`${CLEAN}x4,1\n`, "t.csv:5: expected 4 cells, found 2"],
    ["a,b,c\n1,2\n1,2,3\n4,5,6\n", "t.csv:2: expected 3 cells"],
    ["a,b,c\n1,2,3,4\n1,2,3,4\n", "t.csv:1: expected 4 cells"],
    [`${CLEAN}"x4,1,2,no\n`, "t.csv:5: a quote is opened"],
    ["a,b\ns,ms\n1,2\n3,4\n5,6\n", "t.csv:2: this line and line 1"],
    ["a,a\n1,2\n", 'two columns are called "a"'],
    [`${CLEAN}Total,8.5,28,\n`, "t.csv:5: this is a row of totals"],
    [`${CLEAN}${"\n".repeat(10_000_001)}`, "t.csv:10000005: more than the limit of 10000000 empty lines"],
    [`${CLEAN}${"x".repeat(2 ** 20 + 1)},1,2,no\n`, "t.csv:5: the row is longer"],
  ].map(([content, message]) => [message, content]),
)("refuses: %s", (message, content) => expect(read(content)).rejects.toThrow(message));

describe("which columns are features", () => {
  const choose = async (content, rule) => {
    const { features, label } = featuresOf(await read(content), rule);
    return [features.map(({ name }) => name), label?.name];
  };

  test("never ids, results, texts or labels", async () => {
    const content = "ID,cand_id,time_s,score,note,x,Class,y\n1,1,2,3,hm,4,0,5\n";
    expect(await choose(content, { lastIsLabel: "always" })).toEqual([["x", "y"], "Class"]);
    expect(await choose(content, { lastIsLabel: "always", columns: ["time_s"], labelColumn: "y" })).toEqual([
      ["time_s"],
      "y",
    ]);
  });

  test("the last column", async () => {
    expect(await choose("a,b\n1,2\n", { lastIsLabel: "always" })).toEqual([["a"], "b"]);
    expect(await choose("a,b\n1,2\n", { lastIsLabel: "if-binary" })).toEqual([["a", "b"], undefined]);
    expect(await choose("a,b\n1,0\n2,1\n", { lastIsLabel: "if-binary" })).toEqual([["a"], "b"]);
  });

  test("a text among numbers is refused, and not dropped", () =>
    expect(choose("a,b,c\n1,2,0\n\n3,oops,1\n4,5,1\n", { lastIsLabel: "always" })).rejects.toThrow(
      't.csv:4: expected a number in column "b", found "oops"',
    ));
});

test("numbers read exactly as Number() reads them", async () => {
  const digits = fc.bigInt({ min: 0n, max: 10n ** 20n });
  const forms = fc.oneof(
    fc.double({ noNaN: true }).map(String),
    fc.tuple(digits, fc.integer({ min: -25, max: 25 })).map(([whole, exponent]) => `${whole}e${exponent}`),
    fc.tuple(fc.integer(), fc.nat(12)).map(([whole, places]) => (whole / 977).toFixed(places)),
    fc.integer().map((whole) => String(whole / 7777)),
  );
  const texts = fc.sample(forms, { numRuns: 30_000, seed: 1 });
  const { columns } = await read(`a,b\n${texts.map((text) => `${text},1\n`).join("")}`);
  expect(texts.filter((text, row) => !Object.is(columns[0].numbers[row], Number(text)))).toEqual([]);
});

test.each(["1-2", "x-1", "--1", "-", "-x1", "1 2", "1.2.3", ".", "1e", "J0534+2200", "1234567890123456789-1"])(
  "%s is no number",
  async (text) => {
    expect(plain(await read(`a,b\n1,1\n2,1\n${text},1\n`)).a).toEqual(["1", "2", text]);
  },
);

test("reads back what the CSV writer wrote", () => {
  const text = fc.string({ unit: fc.constantFrom(...`a#=+'",;\né`), maxLength: 6 });
  return fc.assert(
    fc.asyncProperty(fc.array(text, { maxLength: 8 }), async (texts) => {
      const ids = [..."abcdefghijklmnopqrst", ...texts];
      const numbers = Float64Array.from(ids.keys());
      const table = { columns: [textColumn("id", ids), numberColumn("x", numbers), numberColumn("y", numbers)] };
      expect(plain(await read(Buffer.concat([...csvChunks(table, core)])))).toEqual(plain(table));
    }),
    FUZZ,
  );
});

test("any text gives columns of one length, or an error that names the file", () => {
  const pieces = fc.constantFrom(..."12-.e,,;\t \"'\\%#?a\n\n\r\0", "@attribute a real\n", "@data\n");
  return fc.assert(
    fc.asyncProperty(fc.string({ unit: pieces, maxLength: 60, size: "max" }), async (content) => {
      const result = await read(content).catch((error) => error);
      if (result instanceof Error)
        expect([result instanceof PulsiftError, result.message.slice(0, 5)]).toEqual([true, "t.csv"]);
      else
        for (const { numbers, texts } of result.columns)
          expect(numbers.length + texts.length).toBe(result.lines.length);
    }),
    FUZZ,
  );
});
