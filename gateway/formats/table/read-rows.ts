import { invalid, PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import { type ScannedCells, scanCells } from "../../../wasm-core/src/table/scan-cells.ts";
import { isComment } from "../events/cells.ts";
import type { InputFile } from "../events/input-file.ts";
import { readText } from "../events/read-text.ts";
import { unescapeFormula } from "../spreadsheet-text.ts";
import { unquoteArff } from "./arff.ts";
import type { Batch, ColumnBuilder } from "./column-builder.ts";
import type { Layout } from "./layout.ts";

const STEP_BYTES = 1 << 16;
const HASH = 0x23;
const BOM = Buffer.from("\ufeff");

function unquoteCsv(cell: string): string {
  return unescapeFormula(cell.startsWith('"') && cell.endsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell);
}

// Drops the mark of byte order and the first `count` lines. Titles are not cut into cells: a stray quote is harmless.
function lineSkipper(count: number): (chunk: Uint8Array) => Uint8Array {
  let left = count;
  let previous = -1;
  return (chunk) => {
    let at = previous < 0 && BOM.equals(chunk.subarray(0, 3)) ? 3 : 0;
    for (; at < chunk.length && (left > 0 || (previous === 13 && chunk[at] === 10)); previous = chunk[at++]!)
      if (chunk[at] === 13 || (chunk[at] === 10 && previous !== 13)) left--;
    if (at < chunk.length) previous = 0;
    return chunk.subarray(at);
  };
}

/** Reads a table's rows into `columns`, and returns the line of each. */
export async function readRows(
  core: Core,
  file: InputFile,
  layout: Layout,
  columns: ColumnBuilder[],
): Promise<number[]> {
  const { names, point } = layout;
  const unquote = layout.isArff ? unquoteArff : unquoteCsv;
  const mostRows = Math.min(LIMITS.tableRows, Math.floor(LIMITS.tableCells / names.length));
  const lines: number[] = [];
  let linesDone = layout.skippedLines;
  let [bytesDone, otherLines] = [0, 0];
  const window = Buffer.allocUnsafeSlow(LIMITS.lineBytes + STEP_BYTES);
  let rest = window.subarray(0, 0);

  function isRow(batch: Batch, first: number, end: number, line: number): boolean {
    const count = end - first;
    const hasNumbers =
      count === names.length &&
      !(Number.isNaN(batch.values[end - 1]) && Number.isNaN(batch.values[first + (count >> 1)]));
    if (hasNumbers) return true;
    let filled = count;
    while (filled > 0 && batch.textOf(first + filled - 1) === "") filled--;
    if (filled === 0) return false;
    if (/^(```|sep=)/i.test(batch.textOf(first))) return false;
    if (count >= names.length && filled <= names.length)
      // Files that were joined repeat their header.
      return !names.every((name, i) => batch.textOf(first + i).replace("\ufeff", "") === name);
    // A spreadsheet puts quotes around a comment that holds a separator.
    if (isComment(batch.textOf(first))) return false;
    throw invalid(`${file.label}:${line}: expected ${names.length} cells, found ${count}`);
  }

  function addRows(text: Buffer, { count, rows, values, spans }: ScannedCells): number {
    const textOf = (cell: number) => unquote(text.toString("utf8", spans[2 * cell], spans[2 * cell + 1]));
    const batch: Batch = { firstCells: [], values, spans, textOf, point };
    for (let at = 0; at < 3 * count; at += 3) {
      const line = linesDone + rows[at + 1]! + 1;
      if (rows[at + 5]! - rows[at + 2]! > LIMITS.lineBytes) throw tooLong(line);
      const isCommentedOut = text[rows[at + 2]!] === HASH && !layout.isArff && isComment(textOf(rows[at]!));
      if (isCommentedOut || !isRow(batch, rows[at]!, rows[at + 3]!, line)) {
        if (++otherLines <= LIMITS.tableRows) continue;
        throw invalid(`${file.label}:${line}: more than the limit of ${LIMITS.tableRows} empty lines and comments`);
      }
      if (lines.push(line) > mostRows) {
        const limits = `${LIMITS.tableRows} rows or ${LIMITS.tableCells} cells`;
        throw new PulsiftError("resource_exhausted", `${file.label}:${line}: a table may have ${limits}. Split it.`);
      }
      batch.firstCells.push(rows[at]!);
    }
    const used = rows[3 * count + 2]!;
    linesDone += rows[3 * count + 1]!;
    bytesDone += used;
    const expectedRows = Math.min(mostRows, Math.ceil((1.03 * lines.length * file.size) / (bytesDone + 1)));
    for (const column of columns) column.add(batch, expectedRows);
    return used;
  }

  function tooLong(line: number): PulsiftError {
    return invalid(
      `${file.label}:${line}: the row is longer than the limit of ${LIMITS.lineBytes} bytes. Is a quote left open?`,
    );
  }

  function push(bytes: Uint8Array): void {
    rest.copy(window);
    window.set(bytes, rest.length);
    const text = window.subarray(0, rest.length + bytes.length);
    rest = text.subarray(scanCells(core, text, layout, (cells) => addRows(text, cells)));
    if (rest.length > LIMITS.lineBytes) throw tooLong(linesDone + 1);
  }

  const skip = lineSkipper(layout.skippedLines);
  await readText(file, (chunk) => {
    const body = skip(chunk);
    for (let at = 0; at < body.length; at += STEP_BYTES) push(body.subarray(at, at + STEP_BYTES));
  });
  push(Buffer.from("\n"));
  if (rest.length > 0) throw invalid(`${file.label}:${linesDone + 1}: a quote is opened and never closed`);
  return lines;
}
