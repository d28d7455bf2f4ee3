import { invalid, PulsiftError } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { rowCount, type Table } from "../domain/table.ts";

/** Checks a table that may have come off the wire, and returns its number of rows. */
export function checkTable(table: Table): number {
  const [rows, width] = [rowCount(table), table.columns.length];
  if (rows > LIMITS.tableRows || width > LIMITS.tableColumns || rows * width > LIMITS.tableCells) {
    const limits = `${LIMITS.tableRows} rows, ${LIMITS.tableColumns} columns and ${LIMITS.tableCells} cells`;
    throw new PulsiftError("resource_exhausted", `table: the limits are ${limits}`);
  }
  const names = new Set<string>();
  for (const { name, numbers, texts } of table.columns) {
    if (numbers.length + texts.length !== rows || (numbers.length > 0 && texts.length > 0))
      throw invalid(`table: column "${name}" must hold either ${rows} numbers or ${rows} texts`);
    if (names.size === names.add(name).size) throw invalid(`table: two columns are called "${name}"`);
  }
  return rows;
}
