import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { FEATURES_VERSION, PULSE_FEATURES } from "../../../services/domain/candidates.ts";
import { findColumn } from "../../../services/domain/table.ts";
import { foldedFormat } from "../../formats/folded/format-of.ts";
import { readSummary } from "../../formats/results/summary.ts";
import type { TableFile } from "../../formats/table/read-table.ts";
import { readTableOrFolded } from "../table-or-folded.ts";

const SIFT_COLUMNS = ["id", "beam", "time_s", "snr_peak_dm"];

export interface OpenTable {
  file: TableFile;
  /** What made its features. */
  kind: { name: string; version: number };
}

/** Reads a table, the candidates in a folder that `sift` wrote, or the features of a folder of folded candidates. */
export async function openTable(given: string, threads = 1): Promise<OpenTable> {
  const names = await readdir(given).catch((): string[] => []);
  const path = names.includes("candidates.csv") && !names.some(foldedFormat) ? join(given, "candidates.csv") : given;
  const file = await readTableOrFolded(path, threads);
  if (!SIFT_COLUMNS.every((name) => findColumn(file, name))) return { file, kind: { name: "", version: 0 } };
  // A table that has been moved away from its summary is taken to be of this release.
  const version = Number(readSummary(dirname(path))?.features_version ?? FEATURES_VERSION);
  return { file, kind: { name: PULSE_FEATURES, version } };
}
