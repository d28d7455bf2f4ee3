import { findColumn, type Table, textsOf } from "../../services/domain/table.ts";
import type { FileRef } from "./events/input-file.ts";
import { numbersOf, readTable, requireColumn, rowError, type TableFile } from "./table/read-table.ts";

export const LABELS_FILE = "labels.csv";
export const LABELS_VERSION = 1;

/** Reads a table that has `id` and `label`, such as `review` writes. */
export function readLabelTable(file: FileRef): Promise<TableFile> {
  return readTable(file, { texts: ["label"] });
}

/** Each id's label, in lower case. Rows without a label are left out. */
export function labelsOf(file: TableFile): Map<string, string> {
  const [ids, labels] = [textsOf(requireColumn(file, "id")), textsOf(requireColumn(file, "label"))];
  const versionColumn = findColumn(file, "version");
  const versions = versionColumn ? numbersOf(file, versionColumn) : [];
  const labelOf = new Map<string, string>();
  for (const [row, id] of ids.entries()) {
    if (versions[row]! > LABELS_VERSION) {
      const cause = `labels of version ${versions[row]}; this pulsift reads up to ${LABELS_VERSION}. Update it.`;
      throw rowError(file, row, cause);
    }
    const label = labels[row]!.trim().toLowerCase();
    if (label === "") continue;
    if (id === "") throw rowError(file, row, `the label "${label}" has no id`);
    if ((labelOf.get(id) ?? label) !== label)
      throw rowError(file, row, `${id} is labelled both ${labelOf.get(id)} and ${label}. Keep one of its rows.`);
    labelOf.set(id, label);
  }
  return labelOf;
}

/** The id under which each row is labelled: the first of `id`, `file`, `name` and `row` that tells all apart. */
export function idsOfRows(table: Table): string[] | undefined {
  for (const name of ["id", "file", "name", "row"]) {
    const column = findColumn(table, name);
    const ids = column ? textsOf(column) : [""];
    if (ids.includes("") || new Set(ids).size < ids.length) continue;
    return name === "row" ? ids.map((row) => `row_${row}`) : ids;
  }
  return undefined;
}
