import type { Core } from "../../wasm-core/src/core.ts";
import { invalid } from "../domain/error.ts";
import { DEFAULT_SEED } from "../domain/random.ts";
import { type Examples, sidesOf } from "./examples.ts";
import { fillGaps } from "./fill-gaps.ts";
import { loadLearner } from "./learners.ts";
import type { Model } from "./model.ts";
import { DEFAULT_TOP, keepBest, rankFeatures } from "./select-features.ts";
import { completeSettings } from "./settings.ts";
import { smote } from "./smote.ts";

export interface Recipe {
  learner?: string;
  settings?: Record<string, number>;
  /** A filter, and how many of its best features to keep. */
  select?: string;
  top?: number | undefined;
  smote?: boolean;
  seed?: number | undefined;
  /** See `Model`. */
  kind?: string;
  featuresVersion?: number;
}

/** Trains a model. Its selection, its stand-ins for missing values and its SMOTE see these rows alone. */
export async function trainModel(core: Core, all: Examples, recipe: Recipe = {}): Promise<Model> {
  const { select, top = DEFAULT_TOP, seed = DEFAULT_SEED, kind = "", featuresVersion = 0 } = recipe;
  const { classes, positive, weights } = all;
  const name = recipe.learner || "forest";
  const learner = await loadLearner(name);
  const settings = completeSettings(learner, recipe.settings);
  if (weights && (!learner.weighted || recipe.smote))
    throw invalid("weights: only for forest and boost, without SMOTE");
  if (weights?.some((weight) => !(weight > 0 && weight < Infinity))) throw invalid("weights: each must be above 0");

  const examples = select ? keepBest(all, rankFeatures(core, all, select, seed), top) : all;
  const { set, fill } = fillGaps(examples);
  const balanced = recipe.smote ? smote(core, set, sidesOf(examples), seed) : set;
  return {
    learner: name,
    kind,
    featuresVersion,
    features: examples.features.columns.map((column) => column.name),
    fill,
    classes,
    positive,
    settings: {
      ...settings,
      ...(select ? { select, top } : {}),
      ...(recipe.smote ? { smote: true } : {}),
      tableRows: set.matrix.rows,
      tableFeatures: all.features.columns.length,
    },
    seed,
    parameters: learner.train(core, balanced, { settings, seed, weights }),
  };
}
