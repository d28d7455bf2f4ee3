import type { CallContext } from "../runtime/service.ts";
import { type Examples, pickExamples, pickRows, rowsWhere } from "./examples.ts";
import { loadLearner } from "./learners.ts";
import { likeliestClass, predict } from "./model.ts";
import { type Recipe, trainModel } from "./train-model.ts";

export interface FoldJob {
  examples: Examples;
  /** Each row's fold. */
  folds: Uint32Array;
  /** The fold to test on, and one that is used for nothing. */
  fold: number;
  unused?: number;
  recipe: Recipe;
  threshold: number;
}

/** The tested rows, with the score and the class that each was given. */
export interface FoldResult {
  rows: Uint32Array;
  score: Float32Array;
  given: Uint32Array;
  fitS: number;
}

/** Where folds are tested, and how many at once. */
export interface FoldRunner {
  size: number;
  run(job: FoldJob): Promise<FoldResult>;
}

/** Trains on the other folds, and scores this one. */
export async function testFold(
  { examples, folds, fold, unused, recipe, threshold }: FoldJob,
  { core, checkpoint }: CallContext,
): Promise<FoldResult> {
  checkpoint();
  const training = pickExamples(
    examples,
    rowsWhere(folds.length, (row) => folds[row] !== fold && folds[row] !== unused),
  );
  await loadLearner(recipe.learner || "forest");
  const [startMs, usage] = [performance.now(), process.cpuUsage()];
  const model = await trainModel(core, training, recipe);
  const { user, system } = process.cpuUsage(usage);
  // The clock also counts other programs, and the processor time other threads. The lesser is nearer the truth.
  const fitS = Math.min((performance.now() - startMs) / 1e3, (user + system) / 1e6);

  const rows = rowsWhere(folds.length, (row) => folds[row] === fold);
  const prediction = await predict(core, model, pickRows(examples.features, rows));
  const classOf = likeliestClass(model, prediction);
  const lowest = Math.fround(threshold);
  return { rows, score: prediction.score, given: rows.map((_, i) => classOf(i, prediction.score[i]! >= lowest)), fitS };
}
