import { invalid } from "../../services/domain/error.ts";
import { rowCount, type Table } from "../../services/domain/table.ts";
import { findFolded } from "../formats/folded/find-folded.ts";
import type { FoldedRows } from "../pipeline/folded-features.ts";
import { createLocalPool } from "../pipeline/local-pool.ts";
import { printable } from "./messages.ts";
import { createProgress } from "./progress.ts";

const BATCH_FILES = 64;
// A thread takes as long to start and warm up as some hundred files take to read.
const FILES_PER_THREAD = 300;
const LISTED_SKIPS = 5;

function joinTables(tables: Table[]): Table {
  return {
    columns: tables[0]!.columns.map(({ name }, i) => ({
      name,
      numbers: new Float64Array(tables.flatMap(({ columns }) => [...columns[i]!.numbers])),
      texts: tables.flatMap(({ columns }) => columns[i]!.texts),
    })),
  };
}

/**
 * The features of the folded candidates that `paths` name or hold, leaving out the subfolder `ignored`. A file that
 * cannot be read is named and sets the exit code, and the rest are still done.
 */
export async function foldedTable(paths: string[], threads: number, ignored?: string): Promise<Table> {
  const progress = createProgress("files");
  const skipped = new Map<string, string[]>();
  const refuse = (reason: string) => {
    progress.say(printable(`pulsift: ${reason}`));
    process.exitCode = 1;
  };
  const files = findFolded(paths, ignored, {
    skip: (input, reason) => (skipped.get(reason) ?? skipped.set(reason, []).get(reason)!).push(input),
    refuse: ({ reason }) => refuse(reason),
  });
  for (const [reason, inputs] of skipped) {
    const more = inputs.length > LISTED_SKIPS ? ` and ${inputs.length - LISTED_SKIPS} more` : "";
    progress.say(printable(`Skipped (${reason}): ${inputs.slice(0, LISTED_SKIPS).join(", ")}${more}`));
  }

  const workers = Math.min(threads, Math.floor(files.length / FILES_PER_THREAD));
  const pool = createLocalPool(workers > 1 ? workers : 0);
  const batches: Promise<FoldedRows>[] = [];
  const tables: Table[] = [];
  try {
    for (let first = 0; first < files.length; first += BATCH_FILES) {
      batches.push(pool.run("describeFoldedBatch", files.slice(first, first + BATCH_FILES)));
    }
    for (const batch of batches) {
      const { features, refused } = await batch;
      refused.forEach(refuse);
      progress.update(Math.min(tables.push(features) * BATCH_FILES, files.length), files.length);
    }
  } finally {
    progress.end();
    await pool.close();
  }
  if (tables.some(rowCount)) return joinTables(tables);
  throw invalid(`${paths.join(", ")}: no folded candidate (.pfd, .bestprof, .phcx) could be read`);
}
