import type { Core } from "../../../wasm-core/src/core.ts";
import { createSpool } from "../spool.ts";
import { type CsvTable, csvChunks, csvRows } from "../write-csv.ts";

/** A CSV file that is written a table at a time. All tables have the columns of the first. */
export interface CsvFile {
  add(table: CsvTable): void;
  end(): void;
}

export function createCsvFile(path: string, core: Core): CsvFile {
  const spool = createSpool(path);
  return {
    add(table) {
      for (const chunk of (spool.size === 0 ? csvChunks : csvRows)(table, core)) spool.append(chunk);
    },
    end: spool.flush,
  };
}
