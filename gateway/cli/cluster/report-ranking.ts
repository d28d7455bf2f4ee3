import { mkdtempSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { bestFirst } from "../../../services/clustering/accept.ts";
import type { Ranking } from "../../../services/clustering/cluster.ts";
import type { Feature } from "../../../services/clustering/pair-features.ts";
import { findColumn, numberColumn, type Table } from "../../../services/domain/table.ts";
import { idsOfRows } from "../../formats/labels.ts";
import { rankedTable } from "../../formats/results/write-ranking.ts";
import type { TableFile } from "../../formats/table/read-table.ts";
import { withDraft } from "../../formats/write-whole.ts";
import { createLocalPool } from "../../pipeline/local-pool.ts";
import { clustersFigure, decisionGraphFigure } from "../../plots/cluster-figures.ts";
import { featurePlots } from "../../plots/feature-plots.ts";
import type { Part } from "../../web/run.ts";
import { createPlotsWriter, titleOf } from "../../web/write-plots.ts";
import type { ClusterFlags } from "../commands/cluster.ts";

const PART_ROWS = 5000;
const BATCH_FILES = 250;

/** The ranking in parts, best first, with the profiles of the files that the `file` column names. */
async function* partsOf(pool: Table, ranking: Ranking, threads: number): AsyncGenerator<[name: string, Part]> {
  const order = bestFirst(ranking.score);
  const row = numberColumn("row", Float64Array.from(order.keys()));
  const ids = idsOfRows({ columns: [row, ...pool.columns] })!;
  const files = findColumn(pool, "file")?.texts ?? [];
  const workers = Math.min(threads, Math.floor(files.length / BATCH_FILES));
  const readers = createLocalPool(workers > 1 ? workers : 0);
  try {
    for (let first = 0; first < order.length; first += PART_ROWS) {
      const rows = order.subarray(first, first + PART_ROWS);
      const paths = files.length > 0 ? Array.from(rows, (row) => files[row]!) : [];
      const batches = Array.from({ length: Math.ceil(paths.length / BATCH_FILES) }, (_, i) =>
        readers.run("readFolds", paths.slice(i * BATCH_FILES, (i + 1) * BATCH_FILES)),
      );
      const columns = [
        { name: "id", texts: Array.from(rows, (row) => ids[row]!) },
        ...rankedTable(pool, ranking, rows).columns.filter(({ name }) => name !== "id"),
      ];
      yield [`${first + 1} to ${first + rows.length}`, { columns, folds: (await Promise.all(batches)).flat() }];
    }
  } finally {
    await readers.close();
  }
}

/** Writes plots.cbor and report.html of a ranking. */
export async function reportRanking(pool: TableFile, features: Feature[], ranking: Ranking, flags: ClusterFlags) {
  // A table without a header has its features' names from the other table.
  const renamed = features.filter(({ name }) => !pool.columns.some((column) => column.name === name));
  const columns = [...pool.columns, ...renamed.map(({ name, pool }) => numberColumn(name, pool))];
  const drafts = mkdtempSync(join(flags.out, ".report-"));
  await withDraft(drafts, async () => {
    const writer = createPlotsWriter(drafts);
    for await (const [name, part] of partsOf({ columns }, ranking, flags.threads)) writer.add(name, part);
    writer.finish({
      kind: "folded",
      title: titleOf([pool.label]),
      threshold: ranking.score.reduce(
        (least, score, row) => (ranking.accepted[row] ? Math.min(least, score) : least),
        1,
      ),
      sources: [],
      figures: [decisionGraphFigure(ranking, flags), clustersFigure(ranking, flags)],
      featurePlots: featurePlots(features),
    });
    for (const name of readdirSync(drafts)) renameSync(join(drafts, name), join(flags.out, name));
  });
}
