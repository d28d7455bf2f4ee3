import type { Ranking } from "../../../services/clustering/cluster.ts";
import { NO_MATRIX } from "../../../services/clustering/cluster.ts";
import { type Feature, pairFeatures, type Rows } from "../../../services/clustering/pair-features.ts";
import { type Column, numberColumn, rowCount } from "../../../services/domain/table.ts";
import { checkRankingFolder, writeRanking } from "../../formats/results/write-ranking.ts";
import { numbersOf, type TableFile } from "../../formats/table/read-table.ts";
import { clusterCandidates } from "../../pipeline/cluster.ts";
import type { ClusterFlags } from "../commands/cluster.ts";
import { counted, printable } from "../messages.ts";
import { createProgress } from "../progress.ts";
import { readTableOrFolded } from "../table-or-folded.ts";
import { openCaller } from "./open-caller.ts";
import { settingsOfFlags } from "./parameter-flags.ts";

/** Sends only the features, paired here so that an error can name its file and line. */
async function rank(known: TableFile, pool: TableFile, flags: ClusterFlags): Promise<[Ranking, Feature[]]> {
  const progress = createProgress("blocks");
  const say = (note: string) => progress.say(printable(note));
  const readNumbers = (rows: Rows, column: Column) => numbersOf(rows === known ? known : pool, column);
  const { features, notes } = pairFeatures(known, pool, flags.columns ?? [], readNumbers);
  notes.forEach(say);
  const side = (key: "known" | "pool") => ({ columns: features.map((it) => numberColumn(it.name, it[key])) });
  const request = {
    known: side("known"),
    pool: side("pool"),
    columns: features.map(({ name }) => name),
    settings: settingsOfFlags(flags),
    detailBlock: flags.block,
    matrix: NO_MATRIX,
  };
  const { call, lanes, close } = await openCaller(flags, rowCount(pool));
  try {
    const ranking = await clusterCandidates(request, call, {
      lanes,
      onBlock: (_, index, count) => progress.update(index + 1, count),
    });
    ranking.notes.forEach(say);
    return [ranking, features];
  } finally {
    progress.end();
    await close();
  }
}

/** The `cluster` command. */
export async function runCluster(path: string, flags: ClusterFlags): Promise<void> {
  const { out, threads } = flags;
  checkRankingFolder(out, [path, flags.known]);
  const known = await readTableOrFolded(flags.known, threads, out);
  const pool = await readTableOrFolded(path, threads, out);
  const [ranking, features] = await rank(known, pool, flags);
  await writeRanking(out, pool, ranking, flags);
  if (flags.report) await (await import("./report-ranking.ts")).reportRanking(pool, features, ranking, flags);
  const accepted = ranking.accepted.filter(Boolean).length;
  const by = `${counted(rowCount(known), "known pulsar")} and ${counted(ranking.columns.length, "feature")}`;
  process.stdout.write(
    `${accepted} of ${counted(rowCount(pool), "candidate")} accepted, by ${by}. Results are in ${printable(out)}\n`,
  );
}
