import { invalid } from "../../../services/domain/error.ts";
import type { Layout } from "./layout.ts";

const ATTRIBUTE = /^\s*@attribute\s+('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s{]+)/i;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export function unquoteArff(cell: string): string {
  if (!/^['"]/.test(cell)) return cell;
  return cell.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

export function isArff(lines: string[]): boolean {
  return /^\s*@(relation|attribute)\b/i.test(lines.find((line) => !/^\s*(%|```|$)/.test(line)) ?? "");
}

/** The layout that the header of one of Weka's files declares. */
export function arffLayout(label: string, lines: string[]): Layout {
  const skippedLines = lines.findIndex((line) => /^\s*@data\b/i.test(line)) + 1;
  const names = lines.slice(0, skippedLines).flatMap((line) => ATTRIBUTE.exec(line)?.slice(1).map(unquoteArff) ?? []);
  if (names.length === 0) throw invalid(`${label}: expected @attribute lines and then @data`);
  const first = lines.findIndex((line, i) => i >= skippedLines && !/^\s*(%|$)/.test(line));
  const row = lines[first] ?? ",";
  if (/^\s*\{/.test(row))
    throw invalid(`${label}:${first + 1}: the rows are sparse. Weka's SparseToNonSparse filter writes them in full.`);
  const separator = row.includes(",") || names.length === 1 ? "," : " ";
  return { separator, point: ".", isArff: true, names, skippedLines };
}
