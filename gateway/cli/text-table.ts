import { printable } from "./messages.ts";

/** Lines up rows for a terminal: the first column and those in `textColumns` to the left, numbers to the right. */
export function textTable(rows: readonly (readonly string[])[], textColumns: readonly number[] = []): string {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const pad = (cell: string, column: number) =>
    column === 0 || textColumns.includes(column) ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!);
  return rows.map((row) => `${printable(row.map(pad).join("  ")).trimEnd()}\n`).join("");
}
