import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { forEachAtOnce } from "../domain/at-once.ts";
import { DEFAULT_THRESHOLD } from "../domain/candidates.ts";
import type { Plain } from "../domain/plain.ts";
import { DEFAULT_SEED } from "../domain/random.ts";
import { applyAlm, lackFor } from "./alm.ts";
import { ALM_SCHEMES, FILTERS, oneOf, PAPER_LEARNERS } from "./choices.ts";
import { type Examples, pickExamples, rowsWhere, sidesOf } from "./examples.ts";
import { assignFolds } from "./folds.ts";
import { type LabelledTable, labelledTable } from "./labelled-table.ts";
import { LEARNER_NAMES } from "./learners.ts";
import { rates } from "./metrics.ts";
import { type FeatureMerit, keepBest, rankFeatures } from "./select-features.ts";
import type { FoldRunner } from "./test-fold.ts";

export type Trial = Plain<pb.Trial>;
export type TrialKey = Pick<Trial, "alm" | "select" | "learner" | "smote" | "fold">;

export const NO_SELECTION = "none";
/** It only ranks the features. The others are cross-validated. */
export const RANKING_FOLD = 0;
const TESTED_FOLDS = [1, 2, 3, 4, 5];

/** The D-RAPID paper's study, ready to run. */
export interface Study {
  table: LabelledTable;
  folds: Uint32Array;
  seed: number;
  rankings: { alm: string; select: string; ranking: FeatureMerit[] }[];
  trials: TrialKey[];
  notices: string[];
  examplesFor(trial: TrialKey): Examples;
}

function chosen(field: string, given: string[], all: readonly string[], usual: readonly string[] = all): string[] {
  return [...new Set(given.length > 0 ? given.map((value) => oneOf(field, all, value)) : usual)];
}

/** Deals the folds, ranks the features and lists the trials. */
export function planStudy(core: Core, { table: cells, use, grid }: Plain<pb.ExperimentRequest>): Study {
  const table = labelledTable(cells, use);
  const seed = grid.seed ?? DEFAULT_SEED;
  const schemes = chosen(
    "grid.alm",
    grid.alm,
    ALM_SCHEMES,
    ALM_SCHEMES.filter((scheme) => !lackFor(scheme, table)),
  );
  const selectors = chosen("grid.select", grid.select, [NO_SELECTION, ...FILTERS]);
  const learners = chosen("grid.learner", grid.learner, LEARNER_NAMES, PAPER_LEARNERS);
  const smotes = grid.smote.length > 0 ? [...new Set(grid.smote)] : [false, true];
  const skipped = grid.alm.length > 0 ? [] : ALM_SCHEMES.filter((scheme) => !schemes.includes(scheme));

  const folds = assignFolds(table, TESTED_FOLDS.length + 1, seed);
  const rankingRows = rowsWhere(folds.length, (row) => folds[row] === RANKING_FOLD);
  const rankings: Study["rankings"] = [];
  const examples = new Map<string, Examples>();
  for (const alm of schemes) {
    const all = applyAlm(table, alm);
    const sample = pickExamples(all, rankingRows);
    for (const select of selectors) {
      const ranking = select === NO_SELECTION ? undefined : rankFeatures(core, sample, select, seed);
      if (ranking) rankings.push({ alm, select, ranking });
      examples.set(`${alm} ${select}`, ranking ? keepBest(all, ranking, grid.top) : all);
    }
  }
  return {
    table,
    folds,
    seed,
    rankings,
    trials: schemes.flatMap((alm) =>
      selectors.flatMap((select) =>
        learners.flatMap((learner) =>
          smotes.flatMap((smote) => TESTED_FOLDS.map((fold) => ({ alm, select, learner, smote, fold }))),
        ),
      ),
    ),
    notices: [
      ...table.notices,
      ...skipped.map((scheme) => `Scheme ${scheme} is skipped: it needs ${lackFor(scheme, table)}.`),
    ],
    examplesFor: ({ alm, select }) => examples.get(`${alm} ${select}`)!,
  };
}

/** Runs some of a study's trials, and hands over each as it ends. */
export function runTrials(
  study: Study,
  keys: TrialKey[],
  runner: FoldRunner,
  onTrial: (trial: Trial) => unknown,
): Promise<void> {
  const { folds, seed, table } = study;
  return forEachAtOnce(keys, runner.size, async (key) => {
    const { learner, smote, fold } = key;
    const examples = study.examplesFor(key);
    const job = {
      examples,
      folds,
      fold,
      unused: RANKING_FOLD,
      recipe: { learner, smote, seed },
      threshold: DEFAULT_THRESHOLD,
    };
    const { rows, given, fitS } = await runner.run(job);
    const sides = sidesOf(examples);
    const where = (truth: boolean, verdict: boolean) =>
      rows.filter((row, i) => sides[examples.labels[row]!] === truth && sides[given[i]!] === verdict);
    const missed = where(true, false).map((row) => table.rows[row]!);
    await onTrial({
      ...key,
      ...rates(where(true, true).length, missed.length, where(false, true).length),
      fitS,
      missed,
    });
  });
}
