import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import { forEachAtOnce } from "../domain/at-once.ts";
import type { Plain } from "../domain/plain.ts";
import { DEFAULT_SEED } from "../domain/random.ts";
import { applyAlm } from "./alm.ts";
import { sidesOf } from "./examples.ts";
import { assignFolds } from "./folds.ts";
import { labelledTable } from "./labelled-table.ts";
import { median, precisionRecall, rates } from "./metrics.ts";
import { checkThreshold } from "./score-candidates.ts";
import type { FoldRunner } from "./test-fold.ts";
import { recipeOf } from "./train.ts";

export type Evaluation = Plain<pb.EvaluateResponse>;

export const DEFAULT_FOLDS = 5;

/** Cross-validates a way of training. The figures are those of all folds' rows together. */
export async function evaluate(request: Plain<pb.EvaluateRequest>, runner: FoldRunner): Promise<Evaluation> {
  const { settings, folds: count = DEFAULT_FOLDS } = request;
  const threshold = checkThreshold(request.threshold);
  const table = labelledTable(request.table, request.use);
  const examples = applyAlm(table, settings.alm);
  const { labels, classes, positive } = examples;
  const folds = assignFolds(table, count, settings.seed ?? DEFAULT_SEED);

  const score = new Float32Array(labels.length);
  const confusion = new Uint32Array(classes.length ** 2);
  const fits: number[] = [];
  await forEachAtOnce([...Array(count).keys()], runner.size, async (fold) => {
    const result = await runner.run({ examples, folds, fold, recipe: recipeOf(settings), threshold });
    for (let i = 0; i < result.rows.length; i++) {
      score[result.rows[i]!] = result.score[i]!;
      confusion[labels[result.rows[i]!]! * classes.length + result.given[i]!]!++;
    }
    fits.push(result.fitS);
  });

  const sides = sidesOf(examples);
  const rowsOf = (truth: boolean, given: boolean) =>
    confusion.reduce(
      (sum, rows, at) =>
        sides[Math.floor(at / sides.length)] === truth && sides[at % sides.length] === given ? sum + rows : sum,
      0,
    );
  return {
    ...rates(rowsOf(true, true), rowsOf(true, false), rowsOf(false, true)),
    ...precisionRecall(score, (row) => sides[labels[row]!]!),
    fitS: median(fits),
    classes,
    positive,
    confusion,
    notices: table.beams ? [...table.notices, "The rows of each beam stay in one fold."] : table.notices,
  };
}
