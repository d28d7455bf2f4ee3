import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bestFirst } from "../../../services/clustering/accept.ts";
import type { Ranking } from "../../../services/clustering/cluster.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import { pick } from "../../../services/domain/pick.ts";
import type { Column, Table } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { clustersFigure, decisionGraphFigure } from "../../plots/cluster-figures.ts";
import { writeFigure } from "../../plots/write-figure.ts";
import { realPath } from "../events/walk.ts";
import { type CsvColumn, type CsvTable, csvHeader, csvRows, writeCsv } from "../write-csv.ts";
import { writeWhole } from "../write-whole.ts";

const [CANDIDATES, CLUSTERS] = ["candidates.csv", "clusters.csv"];
const FIGURES = { "decision-graph.png": decisionGraphFigure, "clusters.png": clustersFigure };
const ROWS_AT_ONCE = 1 << 16;

export interface RankingChoices {
  /** The block that `detail` holds. */
  block: number;
  share: number;
  deltaMin: number;
  report: boolean;
}

/** Refuses a folder in which the results would replace an input, or those of `sift`. */
export function checkRankingFolder(out: string, inputs: string[]): void {
  const refuse = (cause: string) => new PulsiftError("failed_precondition", `${cause}. Choose another --out.`);
  const outputs = [CANDIDATES, CLUSTERS].flatMap((name) => realPath(join(out, name)) ?? []);
  const replaced = inputs.find((input) => outputs.includes(realPath(input) ?? ""));
  if (replaced) throw refuse(`${replaced}: the results would replace it`);
  if (existsSync(join(out, "summary.json"))) throw refuse(`${out}: it holds the results of sift`);
}

/** Some rows of candidates.csv. An input column that has a result's name is from an earlier ranking, and gives way. */
export function rankedTable(pool: Table, { score, accepted, outlier }: Ranking, rows: Uint32Array): CsvTable {
  const words = (flags: boolean[]) => Array.from(rows, (row) => (flags[row] ? "true" : "false"));
  const results: CsvColumn[] = [
    { name: "row", numbers: rows },
    { name: "score", numbers: new Float32Array(pick(score, rows)) },
    { name: "accepted", texts: words(accepted) },
    { name: "outlier", texts: words(outlier) },
  ];
  const reorder = ({ name, numbers, texts }: Column) =>
    texts.length > 0 ? { name, texts: Array.from(rows, (row) => texts[row]!) } : { name, numbers: pick(numbers, rows) };
  const others = pool.columns.filter((column) => !results.some(({ name }) => name === column.name.toLowerCase()));
  return { columns: [...results, ...others.map(reorder)] };
}

function* candidateChunks(pool: Table, ranking: Ranking): Generator<string | Uint8Array> {
  const [order, core] = [bestFirst(ranking.score), createCore()];
  for (let first = 0; first < order.length; first += ROWS_AT_ONCE) {
    const table = rankedTable(pool, ranking, order.subarray(first, first + ROWS_AT_ONCE));
    if (first === 0) yield csvHeader(table.columns.map(({ name }) => name));
    yield* csvRows(table, core);
  }
}

function clustersTable({ columns }: Table): CsvTable {
  const forPeople = ({ name, numbers }: Column) =>
    name === "selected"
      ? { name, texts: Array.from(numbers, (flag) => String(flag === 1)) }
      : { name, numbers: new Float32Array(numbers) };
  return { columns: columns.map(forPeople) };
}

/** Writes what `cluster` has found. No plot of an earlier run stays beside the new tables. */
export async function writeRanking(out: string, pool: Table, ranking: Ranking, choices: RankingChoices): Promise<void> {
  await writeWhole(join(out, CANDIDATES), candidateChunks(pool, ranking));
  for (const name of [CLUSTERS, "report.html", "plots.cbor", ...Object.keys(FIGURES)])
    rmSync(join(out, name), { force: true });
  await writeCsv(join(out, CLUSTERS), clustersTable(ranking.clusters));
  if (!choices.report) return;
  for (const [name, figure] of Object.entries(FIGURES)) await writeFigure(join(out, name), figure(ranking, choices));
}
