import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import type { TrainingSet } from "../../wasm-core/src/matrix.ts";
import { invalid } from "../domain/error.ts";
import type { Plain } from "../domain/plain.ts";
import { DEFAULT_SEED } from "../domain/random.ts";
import { FILTERS, oneOf } from "./choices.ts";
import { type Examples, sidesOf } from "./examples.ts";
import { rankColumns } from "./filters.ts";
import { loadLearner } from "./learners.ts";
import { type Model, toMatrix } from "./model.ts";
import { completeSettings } from "./settings.ts";
import { smote } from "./smote.ts";

const MEDIAN_SAMPLE = 1001;
const DEFAULT_TOP = 10;

export type FeatureMerit = Plain<pb.FeatureMerit>;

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

function sampledMedian(values: Float64Array): number {
  const spread = (step: number) => {
    const found: number[] = [];
    for (let at = 0; at < values.length; at += step) found.push(values[Math.floor(at)]!);
    return Float32Array.from(found).filter(Number.isFinite);
  };
  let sample = spread(Math.max(1, values.length / MEDIAN_SAMPLE));
  if (sample.length < MEDIAN_SAMPLE / 10) sample = spread(1);
  return sample.sort()[sample.length >> 1] ?? 0;
}

function fillGaps({ features, labels, classes }: Examples): { set: TrainingSet; fill: number[] } {
  const columns = features.columns.map((column) => column.numbers);
  const fill = columns.map(sampledMedian);
  return { set: { matrix: toMatrix(columns, fill), labels, classes: classes.length }, fill };
}

/** The features with their merits by a filter, the best first. */
export function rankFeatures(core: Core, examples: Examples, filter: string, seed = DEFAULT_SEED): FeatureMerit[] {
  return rankColumns(core, fillGaps(examples).set, oneOf("select", FILTERS, filter), seed).map(({ column, merit }) => ({
    name: examples.features.columns[column]!.name,
    merit,
  }));
}

/** The examples with only the first `top` features of a ranking, still in their own order. */
export function keepBest(examples: Examples, ranking: FeatureMerit[], top = DEFAULT_TOP): Examples {
  if (top < 1) throw invalid("top: must be at least 1");
  const best = new Set(ranking.slice(0, top).map(({ name }) => name));
  return { ...examples, features: { columns: examples.features.columns.filter(({ name }) => best.has(name)) } };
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
