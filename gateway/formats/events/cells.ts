/** In the order in which they are tried. A blank stands for any run of blanks and tabs. */
export const SEPARATORS = [";", ",", "|", "\t", " "] as const;

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const NOT_FINITE = /^([+-]?)(?:(inf(?:inity)?)|nan)$/i;
// A spreadsheet's errors, such as #N/A and #DIV/0!, are no comments.
const COMMENT = /^#(?!N\/A|[A-Z/0]+[!?])/;

export function isComment(text: string): boolean {
  return COMMENT.test(text);
}

/** A line's cells, trimmed and unquoted. */
export function splitCells(line: string, separator: string): string[] {
  if (separator === " ") return line.replaceAll('"', " ").trim().split(/\s+/);
  if (!line.includes('"')) return line.split(separator).map((cell) => cell.trim());
  const cells = [""];
  // Between quotes, a separator is text, and so is a doubled quote.
  line.split('"').forEach((part, i, parts) => {
    const [first, ...others] = i % 2 === 1 ? [part] : part.split(separator);
    cells[cells.length - 1] += part === "" && i % 2 === 0 && i > 0 && i < parts.length - 1 ? '"' : first!;
    for (const cell of others) cells.push(cell);
  });
  return cells.map((cell) => cell.trim());
}

/** The number in a cell whose decimal mark is `point`, or nothing where it holds none. */
export function parseNumber(cell: string, point = "."): number | undefined {
  if (point !== "." && cell.includes(".")) return undefined;
  const text = cell.replace(point, ".").replace("\u2212", "-");
  if (DECIMAL.test(text)) return Number(text);
  const [word, sign, infinite] = NOT_FINITE.exec(text) ?? [];
  if (word) return infinite ? Number(`${sign}Infinity`) : Number.NaN;
  return undefined;
}
