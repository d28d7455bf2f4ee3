import { rm } from "node:fs/promises";
import { join } from "node:path";
import { planStudy, runTrials } from "../../../services/classification/experiment.ts";
import { findings } from "../../../services/classification/findings.ts";
import { findColumn } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { fingerprint, openJournal } from "../../formats/experiment/journal.ts";
import { studyTables, summarise, tableOf } from "../../formats/experiment/study-tables.ts";
import { writeCsv } from "../../formats/write-csv.ts";
import { studyFigures } from "../../plots/study-boxes.ts";
import { writeFigure } from "../../plots/write-figure.ts";
import type { ExperimentFlags } from "../commands/experiment.ts";
import { inFile } from "../in-file.ts";
import { tell } from "../messages.ts";
import { createProgress } from "../progress.ts";
import { textTable } from "../text-table.ts";
import { withFoldRunner } from "./fold-runner.ts";
import { openLabelled } from "./open-labelled.ts";

const BEST_SHOWN = 10;
const PLOT = { widthPx: 1000, rowPx: 300, titlePx: 60 };

/** The `experiment` command. */
export async function runExperiment(path: string, flags: ExperimentFlags): Promise<void> {
  const { out, alm = [], select = [], learner = [], smote, top, seed, threads } = flags;
  const { file, table, use } = await openLabelled(path, flags);
  const grid = { alm, select, learner, smote: smote === undefined ? [] : [smote], top, seed };
  const study = await inFile(file, () => planStudy(createCore(), { table, use, grid }));
  const journal = await openJournal(join(out, "journal.jsonl"), fingerprint(study, top));
  const waiting = study.trials.filter((key) => !journal.find(key));
  const total = study.trials.length;
  let done = total - waiting.length;
  tell(...study.notices, `Trials: ${total}${done > 0 ? `, of which ${done} were done before` : ""}.`);

  const progress = createProgress("trials");
  await withFoldRunner(table, waiting.length, threads, (runner) =>
    runTrials(study, waiting, runner, async (trial) => {
      await journal.add(trial);
      progress.update(++done, total);
    }),
  ).finally(progress.end);

  const trials = study.trials.map((key) => journal.find(key)!);
  for (const [name, rows] of Object.entries(studyTables(study, trials, findColumn(file, "id")?.texts ?? [])))
    await (rows.length > 0 ? writeCsv(join(out, name), tableOf(rows)) : rm(join(out, name), { force: true }));
  for (const [name, figure] of Object.entries(studyFigures(trials)))
    await writeFigure(join(out, `${name}.png`), figure, {
      widthPx: PLOT.widthPx,
      heightPx: PLOT.titlePx + PLOT.rowPx * figure.rows.length,
    });

  const show = (value: unknown) => (typeof value === "number" ? value.toFixed(3) : String(value));
  const best = summarise(trials).slice(0, BEST_SHOWN);
  const found = findings(trials).filter(({ measured }) => !Number.isNaN(measured));
  process.stdout.write(
    textTable([Object.keys(best[0]!), ...best.map((row) => Object.values(row).map(show))], [1, 2, 3]),
  );
  if (found.length > 0)
    process.stdout.write(
      `\n${textTable([["finding", "paper", "measured"], ...found.map((row) => Object.values(row).map(show))])}`,
    );
  tell(`Wrote the tables and plots to ${out}.`);
}
