import { invalid, type PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { type Column, findColumn, type Table } from "../../../services/domain/table.ts";
import { type Core, createCore } from "../../../wasm-core/src/core.ts";
import { parseNumber } from "../events/cells.ts";
import { type FileRef, type InputFile, inspect } from "../events/input-file.ts";
import { readFirstLines } from "../events/read-text.ts";
import { arffLayout, isArff } from "./arff.ts";
import { ColumnBuilder } from "./column-builder.ts";
import { findLayout, isMissing, type Layout } from "./layout.ts";
import { readRows } from "./read-rows.ts";

const HEAD_BYTES = 1 << 16;
// Such a name may be all digits, as "007" is, and must keep its spelling.
const ALWAYS_TEXT = ["id", "beam", "name", "file", "source", "known_name"];

/** A table, and where it came from. */
export interface TableFile extends Table {
  /** What messages call the file. */
  label: string;
  /** Without a header, the columns are called column_1, column_2 and so on. */
  hasHeader: boolean;
  /** Each row's line in the file, from 1. */
  lines: number[];
  /** The decimal mark. */
  point: string;
}

export interface TableOptions {
  /** Further columns to keep as text, in lower case. */
  texts?: readonly string[];
  core?: Core;
}

async function readLayout(file: InputFile): Promise<Layout> {
  let lines = await readFirstLines(file, HEAD_BYTES);
  if (lines.length < 20 || isArff(lines)) lines = await readFirstLines(file, 4 * LIMITS.lineBytes);
  if (lines[0]!.includes("\0")) throw invalid(`${file.label}: not a text file. Save the table as CSV, TSV or ARFF.`);
  const layout = (isArff(lines) ? arffLayout : findLayout)(file.label, lines);
  if (layout.names.length <= LIMITS.tableColumns) return layout;
  throw invalid(`${file.label}: a table may have ${LIMITS.tableColumns} columns, and this has ${layout.names.length}`);
}

function nameColumns(label: string, given: string[], hasHeader: boolean): string[] {
  // pandas and R leave the column of row numbers unnamed.
  const names = given.map((name, i) => name.trim() || (hasHeader && i === 0 ? "index" : `column_${i + 1}`));
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated !== undefined) throw invalid(`${label}: two columns are called "${repeated}"`);
  return names;
}

/** Reads a table: CSV with any usual separator, or ARFF; plain or gzipped. A column holds numbers if all its cells do. */
export async function readTable(
  ref: FileRef,
  { texts = [], core = createCore() }: TableOptions = {},
): Promise<TableFile> {
  const file = inspect(ref);
  const layout = await readLayout(file);
  const hasHeader = layout.names.some((name) => name !== "");
  const names = nameColumns(file.label, layout.names, hasHeader);
  const asText = new Set([...ALWAYS_TEXT, ...texts]);
  const builders = names.map((name, place) => new ColumnBuilder(place, asText.has(name.toLowerCase())));
  const lines = await readRows(core, file, layout, builders);
  const again = builders.filter(({ isMixed }) => isMixed).map(({ place }) => new ColumnBuilder(place, true));
  if (again.length > 0) await readRows(core, file, layout, again);
  for (const builder of again) builders[builder.place] = builder;

  const columns = builders.map((builder, i) => builder.finish(names[i]!));
  const isBlank = ({ numbers, texts }: Column) => texts.length === 0 && numbers.every(Number.isNaN);
  while (columns.length > 1 && layout.names[columns.length - 1] === "" && isBlank(columns.at(-1)!)) columns.pop();
  if (/^(grand )?totals?:?$/i.test(columns[0]!.texts.at(-1) ?? ""))
    throw invalid(`${file.label}:${lines.at(-1)}: this is a row of totals. Remove it.`);
  return { label: file.label, hasHeader, lines, point: layout.point, columns };
}

/** An error that names the file and the line of a row. */
export function rowError({ label, lines }: TableFile, row: number, cause: string): PulsiftError {
  return invalid(`${label}:${lines[row]}: ${cause}`);
}

/** The column of this name, in any letter case. A table that lacks it is refused. */
export function requireColumn(file: TableFile, name: string): Column {
  const column = findColumn(file, name);
  if (column) return column;
  const names = file.columns.map((other) => other.name);
  const present = file.hasHeader
    ? `Its columns are ${names.slice(0, 12).join(", ")}${names.length > 12 ? " and more" : ""}.`
    : "It has no header.";
  throw invalid(`${file.label}: there is no column "${name}". ${present}`);
}

/** A column's numbers, NaN where one is missing. A cell of text is refused with its line. */
export function numbersOf(file: TableFile, { name, numbers, texts }: Column): Float64Array {
  if (texts.length === 0) return numbers;
  return Float64Array.from(texts, (text, row) => {
    const value = isMissing(text) ? Number.NaN : parseNumber(text, file.point);
    if (value !== undefined) return value;
    throw rowError(file, row, `expected a number in column "${name}", found ${JSON.stringify(text.slice(0, 40))}`);
  });
}
