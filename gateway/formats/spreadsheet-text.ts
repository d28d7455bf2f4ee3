// A spreadsheet runs a cell that starts so. Leading apostrophes count too, so that escaping can be undone.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@])/;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Puts an apostrophe before text that a spreadsheet would run as a formula. Numbers stay as they are. */
export function escapeFormula(text: string): string {
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

/** Undoes `escapeFormula`. Every reader of CSV text cells applies it. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
