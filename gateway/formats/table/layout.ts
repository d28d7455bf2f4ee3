import { invalid } from "../../../services/domain/error.ts";
import type { Dialect } from "../../../wasm-core/src/table/scan-cells.ts";
import { isComment, parseNumber, splitCells } from "../events/cells.ts";
import { unescapeFormula } from "../spreadsheet-text.ts";

const SAMPLE_LINES = 200;
// Commas come late, since they may be decimal marks.
const SEPARATORS = [";", "\t", ",", "|", " "];
const OPEN_QUOTE = /(?:^|[,;|\t]) *"[^"]*$/;
const NO_ROW = /^[\s,;|"]*$|^```|^"?sep=/i;

/** How a table is written. */
export interface Layout extends Dialect {
  /** A name for each column: empty where the file gives none. */
  names: string[];
  /** The lines above the first row. */
  skippedLines: number;
}

interface Line {
  number: number;
  isComment: boolean;
  cells: string[];
}

function usualWidth(lines: Line[]): { width: number; share: number } {
  const counts = new Map<number, number>();
  for (const { cells } of lines) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  return { width, share: width > 1 ? count / lines.length : 0 };
}

// A quoted cell may hold line breaks. Its row goes by the number of its last line.
function joinQuoted(texts: string[]): { text: string; number: number }[] {
  const rows: { text: string; number: number }[] = [];
  for (let i = 0; i < texts.length; i++) {
    const hasOddQuotes = (text: string) => text.split('"').length % 2 === 0;
    const opens = hasOddQuotes(texts[i]!) && OPEN_QUOTE.test(texts[i]!.replaceAll('""', ""));
    const last = Math.max(i, opens ? texts.findIndex((text, later) => later > i && hasOddQuotes(text)) : i);
    rows.push({ text: texts.slice(i, last + 1).join("\n"), number: last + 1 });
    i = last;
  }
  return rows;
}

// Takes the separator that cuts most lines into the same number of cells.
function splitLines(texts: string[]): { separator: string; lines: Line[]; width: number } {
  const sample = joinQuoted(texts.slice(0, SAMPLE_LINES)).filter(({ text }) => !NO_ROW.test(text));
  const readings = SEPARATORS.map((separator) => {
    const lines = sample.map(({ text, number }) => ({
      number,
      isComment: isComment(text),
      cells: splitCells(isComment(text) ? text.replace(/^#+/, "") : text, separator),
    }));
    return { separator, lines, ...usualWidth(lines.filter((line) => !line.isComment)) };
  });
  const marked = readings.slice(0, -1).reduce((best, next) => (next.share > best.share ? next : best));
  if (marked.share > 0) return marked;
  return readings.at(-1)!.share > 0.5 ? readings.at(-1)! : readings[2]!;
}

function decimalMark(lines: Line[], separator: string): string {
  const count = (form: RegExp) => lines.flatMap(({ cells }) => cells.filter((cell) => form.test(cell))).length;
  return separator !== "," && count(/^[+-]?\d+,\d+(e.*)?$/i) > count(/^[+-]?\d*\.\d+(e.*)?$/i) ? "," : ".";
}

// pandas calls unnamed columns 0, 1, 2 and so on.
function countsFromZero({ cells }: Line): boolean {
  const names = cells.slice(cells[0] === "" ? 1 : 0, -1);
  return names.length > 2 && names.every((name, i) => name === String(i));
}

// The first line with numbers where the later ones have them. Without such columns, the second full line.
function firstRow(full: Line[], point: string): number {
  const rows = full.filter((line) => !line.isComment);
  const isNumber = (line: Line, i: number) => parseNumber(line.cells[i] ?? "", point) !== undefined;
  const later = rows.slice(rows.length >> 1);
  const numeric = [...rows[0]!.cells.keys()].filter(
    (i) => 2 * later.filter((line) => isNumber(line, i)).length > later.length,
  );
  if (numeric.length === 0) return rows.slice(0, 5).reduce((a, b) => (nameCount(b) > nameCount(a) ? b : a)).number + 1;
  if (countsFromZero(rows[0]!)) return rows[0]!.number + 1;
  const holdsData = (line: Line) => {
    if (line.number > named && line.cells.some((_, i) => isNumber(line, i))) return true;
    const numbers = numeric.filter((i) => isNumber(line, i)).length;
    const gaps = numeric.filter((i) => isMissing(line.cells[i] ?? "")).length;
    return numbers > 0 ? 2 * numbers >= numeric.length - gaps : gaps === numeric.length && line.number > named;
  };
  // Below a line of names, a row may lack or misspell its numbers. Above it, such a line is a title.
  const named = rows.find((line) => numeric.every((i) => !isMissing(line.cells[i] ?? "")))?.number ?? 0;
  return rows.find(holdsData)!.number;
}

function nameCount({ cells }: Line): number {
  return new Set(cells.filter((cell) => cell !== "")).size;
}

/** Whether a cell says that it has no value. */
export function isMissing(cell: string): boolean {
  return /^(?:|\?|#?n\/?a|nan|null)$/i.test(cell);
}

/** Works out a delimited table's layout from its first lines. */
export function findLayout(label: string, texts: string[]): Layout {
  const { separator, lines, width } = splitLines(texts);
  const usual = lines.filter((line) => !line.isComment && line.cells.length === width);
  if (usual.length === 0) throw invalid(`${label}: the file holds no table`);
  const endsEmpty = width > 1 && usual.every(({ cells }) => cells.at(-1) === "");
  const full = lines.filter(({ cells }) => cells.length === width || (endsEmpty && cells.length === width - 1));
  const point = decimalMark(usual, separator);
  const start = firstRow(full, point);
  const above = full.filter((line) => line.number < start && 2 * nameCount(line) >= width - Number(endsEmpty));
  const plain = above.filter((line) => !line.isComment);
  const header = (plain.length > 0 ? plain : above).at(-1);
  const rival = plain.find((line) => line !== header && nameCount(line) >= nameCount(header!));
  if (rival) {
    const cause = `this line and line ${rival.number} both look like a header`;
    throw invalid(`${label}:${header!.number}: ${cause}. Keep one line of names, with no row of units.`);
  }
  // A line of nearly the right width is a damaged header or row, and no title.
  const odd = lines.findLast((line) => line.number < start && !line.isComment);
  if (odd && odd.number > (header?.number ?? 0) && (header || (odd.cells.length > 1 && 2 * nameCount(odd) > width)))
    throw invalid(
      `${label}:${odd.number}: expected ${width} cells like those of the rows below, found ${nameCount(odd)}. Is it a note, or a row of units?`,
    );
  const names = header?.cells.map(unescapeFormula) ?? new Array<string>(width).fill("");
  return {
    separator,
    point,
    isArff: false,
    names,
    skippedLines: header?.number ?? lines.findLast((line) => line.number < start)?.number ?? 0,
  };
}
