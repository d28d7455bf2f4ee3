import type { Core } from "../core.ts";

// The number reader looks this far back.
const LEAD_BYTES = 64;

interface Kernels {
  setDialect(separator: number, point: number, isArff: boolean): void;
  scanCells(text: number, length: number, values: number, spans: number, rows: number): number;
}

export interface Dialect {
  /** A blank stands for any run of blanks and tabs. */
  separator: string;
  point: string;
  /** Adds single quotes, backslashes and % comments. */
  isArff: boolean;
}

/** The whole rows of a text. */
export interface ScannedCells {
  count: number;
  /** For each row, and once more for the rest of the text: its first cell, the lines before it and its first byte. */
  rows: Uint32Array;
  /** Each cell's number. NaN is text, nothing, or a number of a rare form. */
  values: Float64Array;
  /** Each cell's first byte and end, without its padding and with its quotes. */
  spans: Uint32Array;
}

/** Cuts text into cells, which last only while `use` runs. */
export function scanCells<Result>(
  core: Core,
  text: Uint8Array,
  dialect: Dialect,
  use: (cells: ScannedCells) => Result,
): Result {
  return core.run("table", "scanCells", (kernels: Kernels, heap) => {
    const start = heap.take(Uint8Array, LEAD_BYTES + text.length) + LEAD_BYTES;
    const most = text.length + 1;
    const [values, spans] = [heap.take(Float64Array, most), heap.take(Uint32Array, 2 * most)];
    const rows = heap.take(Uint32Array, 3 * most);
    heap.view(Uint8Array, start, text.length).set(text);
    kernels.setDialect(dialect.separator.charCodeAt(0), dialect.point.charCodeAt(0), dialect.isArff);
    return use({
      count: kernels.scanCells(start, text.length, values, spans, rows),
      rows: heap.view(Uint32Array, rows, 3 * most),
      values: heap.view(Float64Array, values, most),
      spans: heap.view(Uint32Array, spans, 2 * most),
    });
  });
}
