import { basename } from "node:path";
import type { Command } from "commander";
import { DEFAULT_FOLDS, evaluate } from "../../../services/classification/evaluate.ts";
import { precisionRecallFigure } from "../../plots/precision-recall.ts";
import { writeFigure } from "../../plots/write-figure.ts";
import type { EvaluateFlags } from "../commands/evaluate.ts";
import { inFile } from "../in-file.ts";
import { tell } from "../messages.ts";
import { createProgress } from "../progress.ts";
import { textTable } from "../text-table.ts";
import { withFoldRunner } from "./fold-runner.ts";
import { openLabelled } from "./open-labelled.ts";
import { settingsOf } from "./train-settings.ts";

/** The `evaluate` command. */
export async function runEvaluate(path: string, flags: EvaluateFlags, command: Command): Promise<void> {
  const { folds = DEFAULT_FOLDS, threshold, threads } = flags;
  const settings = await settingsOf(flags, command);
  const { file, table, use } = await openLabelled(path, flags);
  const progress = createProgress("folds");
  let done = 0;
  const result = await withFoldRunner(table, folds, threads, ({ size, run }) =>
    inFile(file, () =>
      evaluate(
        { table, use, settings, folds, threshold },
        { size, run: (job) => run(job).finally(() => progress.update(++done, folds)) },
      ),
    ),
  ).finally(progress.end);

  const { precision, recall, f1, averagePrecision, fitS, classes, positive } = result;
  const figures = { precision, recall, f1, average_precision: averagePrecision, fit_s: fitS };
  const confusion = classes.map((_, k) => [...result.confusion.subarray(k * classes.length, (k + 1) * classes.length)]);
  tell(...result.notices);
  if (flags.json) {
    process.stdout.write(
      `${JSON.stringify({ ...figures, learner: settings.learner, folds, threshold, classes, positive, confusion })}\n`,
    );
  } else {
    const matrix = [
      ["true \\ given", ...classes],
      ...confusion.map((counts, k) => [classes[k]!, ...counts.map(String)]),
    ];
    process.stdout.write(
      `${textTable(Object.entries(figures).map(([name, value]) => [name, value.toFixed(4)]))}\n${textTable(matrix)}`,
    );
  }
  if (flags.plot) {
    const title = `${basename(file.label)}: ${settings.learner}, ${folds} folds`;
    await writeFigure(flags.plot, precisionRecallFigure(result, title, threshold), { widthPx: 640, heightPx: 520 });
  }
}
