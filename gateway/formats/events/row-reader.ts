import { isUtf8 } from "node:buffer";
import { invalid, type PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { RowLayout, RowReader } from "../../../wasm-core/src/events/scan-rows.ts";
import { unescapeFormula } from "../spreadsheet-text.ts";
import { isComment, parseNumber, SEPARATORS, splitCells } from "./cells.ts";
import { type Header, type NumberColumn, readHeader } from "./header.ts";
import { faultOfKey, type ObservationKey, tidyKey } from "./observations.ts";

const MOST_TITLE_LINES = 50;
const NO_CELLS = /^[\s;,|"]*$|^```/;
const LEAD = /^[\s"]+/;

/** What the files that are read together share. */
export interface RowFormat {
  columns: readonly NumberColumn[];
  /** For a file with no header. */
  plainLayout: RowLayout;
  /** Numbers an observation by its survey, MJD, pointing and beam. */
  observationOf(key: ObservationKey): number;
  /** Thousands of files repeat one header, so the last is remembered. */
  last?: { line: string; header: Header; layout: RowLayout };
}

export function createRowFormat(
  columns: readonly NumberColumn[],
  observationOf: RowFormat["observationOf"],
): RowFormat {
  const numberCells = columns.map((_, i) => i);
  const cells = { fewestCells: columns.length, mostCells: 1 << 20 };
  return { columns, observationOf, plainLayout: { separator: " ", point: ".", ...cells, numberCells, keyCells: [] } };
}

/** Follows one file through its title, header, comments and unusually written rows, and words its errors. */
export class FileRows implements RowReader {
  lines = 0;
  rows = 0;
  layout: RowLayout;
  observations = new Map<number, number>();
  #header: Header | undefined;
  /** What to report if the last line of text above the rows proves not to be a title. */
  #doubt: { error: PulsiftError; isTitle: boolean } | undefined;
  #titleLines = 0;
  #otherLines = 0;

  constructor(
    readonly label: string,
    readonly format: RowFormat,
  ) {
    this.layout = format.plainLayout;
  }

  error(cause: string, line = this.lines): PulsiftError {
    return invalid(`${this.label}:${line}: ${cause}`);
  }

  readLine(bytes: Buffer): number[] | undefined {
    if (++this.#otherLines - 2 * this.rows > LIMITS.linesWithoutRows) {
      throw this.error(`more than the limit of ${LIMITS.linesWithoutRows} comments and other lines that are no rows`);
    }
    const line = decode(bytes);
    const { last } = this.format;
    if (line === last?.line) return this.#useHeader(last.header, last.layout);
    if (NO_CELLS.test(line)) return undefined;
    if (isComment(line.replace(LEAD, ""))) return void (/dm/i.test(line) && this.#tryHeader(line));
    const row = this.#readRow(line, this.layout);
    if (typeof row !== "string") return row;

    // The first row settles the separator. It may hold no fraction, so any row may settle the decimal mark.
    for (const separator of this.rows === 0 ? SEPARATORS : [this.layout.separator]) {
      for (const point of this.layout.point === "," ? [","] : [".", ","]) {
        const layout = { ...this.layout, separator, point };
        const other = this.#readRow(line, layout);
        if (typeof other === "string") continue;
        this.layout = layout;
        return other;
      }
    }
    const header = this.#tryHeader(line);
    if (header.missing.length === 0) return undefined;
    if (this.rows > 0 || this.#header) {
      const hasCommas = this.layout.separator !== "," && /\d,\d/.test(line);
      throw this.error(
        hasCommas && this.rows === 0 ? String(this.#readRow(line, { ...this.layout, point: "," })) : row,
      );
    }
    this.#doubtLine(line, header, row);
    return undefined;
  }

  observationOf(bytes: Buffer, lineNumber = () => this.lines): number {
    const cells = splitCells(decode(bytes), this.layout.separator);
    const key = tidyKey(this.#header!.keyCells.map((at) => unescapeFormula(cells[at] ?? "")));
    const fault = faultOfKey(key);
    if (fault) throw this.error(fault, lineNumber());
    return this.format.observationOf(key);
  }

  /** Call when the file has ended. */
  finish(): void {
    if (this.#doubt && !(this.#doubt.isTitle && this.rows > 0)) throw this.#doubt.error;
  }

  #doubtLine(line: string, { missing }: Header, notRow: string): void {
    const { length } = this.format.columns;
    const isHeader = missing.length <= length - 2;
    const lacks = `the header has no column named ${missing.join(" or ")}`;
    const isWords = /^[\s"]*\p{L}/u.test(line);
    const isTitle =
      isWords && !isHeader && SEPARATORS.every((mark) => splitCells(line, mark).filter(Boolean).length < length);
    const doubt = { isTitle, error: this.error(isWords && !isTitle ? lacks : notRow) };
    if (this.#doubt?.isTitle !== false) this.#doubt = doubt;
    if (++this.#titleLines > MOST_TITLE_LINES) throw this.#doubt.error;
  }

  #tryHeader(line: string): Header {
    const header = readHeader(line, this.format.columns);
    const { separator, cells, numberCells, missing, repeated } = header;
    if (missing.length > 0) return header;
    if (repeated.length > 0) throw this.error(`the header has two columns named ${repeated[0]}`);
    const keyCells = header.keyCells.filter((at) => at >= 0);
    const fewestCells = Math.max(...numberCells, ...keyCells) + 1;
    // A cell too many may be a separator within a cell, which would shift the others.
    const mostCells = separator === " " ? this.format.plainLayout.mostCells : cells;
    const layout = { separator, point: ".", fewestCells, mostCells, numberCells, keyCells };
    this.format.last = { line, header, layout };
    this.#useHeader(header, layout);
    return header;
  }

  #useHeader(header: Header, layout: RowLayout): undefined {
    if (this.rows > 0) this.finish();
    if (this.observations.size > 0) this.observations = new Map();
    this.#header = header;
    this.#doubt = undefined;
    this.layout = layout;
  }

  /** The row's numbers, or why it is no row. */
  #readRow(line: string, { separator, point, fewestCells, mostCells, numberCells }: RowLayout): number[] | string {
    const { columns } = this.format;
    const cells = splitCells(line, separator);
    const count = Math.max(cells.findLastIndex(Boolean) + 1, Math.min(cells.length, mostCells));
    if (count > mostCells) return `expected ${mostCells} columns, as in the header, found ${count}`;
    if (count < fewestCells) {
      const names = fewestCells > columns.length ? "as in the header" : columns.map(({ name }) => name).join(", ");
      const hint =
        line.split('"').length % 2 === 0 ? "Is there a line break within quotes?" : "Is the file still being written?";
      return `expected ${fewestCells} columns (${names}), found ${count}. ${hint}`;
    }
    const row: number[] = [];
    for (const [i, { name, check }] of columns.entries()) {
      const cell = cells[numberCells[i]!]!;
      const value = parseNumber(cell, point);
      const wanted = check(value ?? Number.NaN) ?? (value === undefined && cell !== "" ? "a number" : undefined);
      if (wanted) return `${name} must be ${wanted}, not ${JSON.stringify(cell.slice(0, 40))}`;
      row.push(value ?? Number.NaN);
    }
    return row;
  }
}

function decode(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}
