import { type Core, createCore } from "../../wasm-core/src/core.ts";
import { type Cells, formatRows } from "../../wasm-core/src/csv/format-rows.ts";
import { escapeFormula } from "./spreadsheet-text.ts";
import { writeWhole } from "./write-whole.ts";

const CELLS_AT_ONCE = 1 << 16;
// Semicolons and tabs part cells in some spreadsheets, and a # would start a comment.
const NEEDS_QUOTES = /[",;\t\r\n]|^#/;

/** A `Table`'s column, or one of narrower numbers. A Float32Array is written with only the digits that it holds. */
export interface CsvColumn {
  name: string;
  numbers?: Float64Array | Float32Array | Uint32Array;
  texts?: readonly string[];
}

export interface CsvTable {
  columns: readonly CsvColumn[];
}

function csvCell(text: string): string {
  const safe = escapeFormula(text);
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function cellsBetween({ numbers, texts = [] }: CsvColumn, start: number, end: number): Cells {
  if (numbers?.length) {
    const part = numbers.subarray(start, end);
    return part instanceof Uint32Array ? new Float64Array(part) : part;
  }
  let cell = "";
  return texts.slice(start, end).map((text, row, part) => {
    if (text !== part[row - 1]) cell = csvCell(text);
    return cell;
  });
}

/** The line that names a table's columns. */
export function csvHeader(names: readonly string[]): string {
  return `${names.map(csvCell).join(",")}\n`;
}

/** A table's rows as CSV in UTF-8, some at a time. NaN is an empty cell, and text stays text in a spreadsheet. */
export function* csvRows({ columns }: CsvTable, core: Core = createCore()): Generator<Uint8Array> {
  const rows = columns.reduce((most, { numbers, texts }) => Math.max(most, numbers?.length || texts?.length || 0), 0);
  const step = Math.ceil(CELLS_AT_ONCE / columns.length);
  for (let start = 0; start < rows; start += step) {
    yield formatRows(
      core,
      columns.map((column) => cellsBetween(column, start, start + step)),
    );
  }
}

/** A table as CSV, header first. */
export function* csvChunks(table: CsvTable, core?: Core): Generator<Uint8Array> {
  yield Buffer.from(csvHeader(table.columns.map(({ name }) => name)));
  yield* csvRows(table, core);
}

/** Writes a table as a CSV file, whole or not at all. */
export function writeCsv(path: string, table: CsvTable): Promise<void> {
  return writeWhole(path, csvChunks(table));
}
