import { statSync } from "node:fs";
import { rowCount } from "../../services/domain/table.ts";
import { foldedFormat } from "../formats/folded/format-of.ts";
import { readTable, type TableFile } from "../formats/table/read-table.ts";

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // The table reader says why it cannot be read.
    return false;
  }
}

/** Reads a table or, from a folder or a folded candidate's file, the table that `pulsift features` would write. */
export async function readTableOrFolded(path: string, threads: number, ignored?: string): Promise<TableFile> {
  if (!isFolder(path) && !foldedFormat(path)) return readTable(path);
  const table = await (await import("./folded-table.ts")).foldedTable([path], threads, ignored);
  const lines = Array.from({ length: rowCount(table) }, (_, row) => row + 1);
  return { ...table, label: path, hasHeader: true, lines, point: "." };
}
