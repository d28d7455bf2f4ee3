import { SEPARATORS, splitCells } from "./cells.ts";

/** A column of numbers that a file must have. */
export interface NumberColumn {
  name: string;
  /** What a header may call it, in lower case and with only letters and digits. */
  spellings: readonly string[];
  /** Says what a value should have been, where it cannot be used. */
  check(value: number): string | undefined;
}

/** The columns that name an observation in D-RAPID's files. */
export const KEY_NAMES = ["survey", "mjd", "pointing", "beam"] as const;

export interface Header {
  separator: string;
  cells: number;
  /** Where each wanted column is, and each of `KEY_NAMES`: -1 where it is missing. */
  numberCells: number[];
  keyCells: number[];
  /** The wanted columns that are missing, and those that are there twice. */
  missing: string[];
  repeated: string[];
}

const UNIT = /\([^()]*\)|\[[^[\]]*\]/g;
// Reading these as seconds would be wrong by far.
const OTHER_TIME_UNIT = /(time)\s?[([]\s?(ms|us|mjd|days?|min)\s?[)\]]/g;

// A survey's beams all have the same header.
let last: { line: string; columns: readonly NumberColumn[]; header: Header } | undefined;

/** Reads a line as a header, with the separator under which it names most of `columns`. */
export function readHeader(line: string, columns: readonly NumberColumn[]): Header {
  if (last?.line !== line || last.columns !== columns) last = { line, columns, header: bestReading(line, columns) };
  return last.header;
}

function bestReading(line: string, columns: readonly NumberColumn[]): Header {
  const text = line
    .toLowerCase()
    .replace(/^\s*#+/, "")
    .replace(OTHER_TIME_UNIT, "$1$2")
    .replace(UNIT, "");
  const readings = SEPARATORS.map((separator): Header => {
    const cells = splitCells(text, separator).map((cell) => cell.replace(/[^a-z0-9]/g, ""));
    // A lone "#" or a unit in a cell of its own heads no column.
    const names = separator === " " ? cells.filter((name) => name !== "") : cells;
    const found = columns.map(({ spellings }) => spellings.find((name) => names.includes(name)) ?? "?");
    return {
      separator,
      cells: names.length,
      numberCells: found.map((name) => names.indexOf(name)),
      keyCells: KEY_NAMES.map((name) => names.indexOf(name)),
      missing: columns.filter((_, i) => found[i] === "?").map(({ name }) => name),
      repeated: found.filter((name) => names.indexOf(name) !== names.lastIndexOf(name)),
    };
  });
  return readings.reduce((best, next) => (next.missing.length < best.missing.length ? next : best));
}
