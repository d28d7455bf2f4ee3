import type { Core } from "../../wasm-core/src/core.ts";
import { invalid } from "../domain/error.ts";
import { DEFAULT_SEED } from "../domain/random.ts";
import type { Examples } from "./examples.ts";
import { loadLearner } from "./learners.ts";
import { type Model, toMatrix } from "./model.ts";
import { completeSettings } from "./settings.ts";

const MEDIAN_SAMPLE = 1001;

export interface Recipe {
  learner?: string;
  settings?: Record<string, number>;
  seed?: number;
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

/** Trains a model. All that it learns, the stand-ins for missing values included, comes from these rows alone. */
export async function trainModel(core: Core, examples: Examples, recipe: Recipe = {}): Promise<Model> {
  const { learner: name = "forest", seed = DEFAULT_SEED, kind = "", featuresVersion = 0 } = recipe;
  const { labels, classes, positive, weights } = examples;
  const learner = await loadLearner(name);
  const settings = completeSettings(learner, recipe.settings);
  if (weights && !learner.weighted) throw invalid(`learner: ${name} cannot weigh rows`);
  if (weights?.some((weight) => !(weight > 0 && weight < Infinity))) throw invalid("weights: each must be above 0");

  const features = examples.features.columns.map((column) => column.name);
  const columns = examples.features.columns.map((column) => column.numbers);
  const fill = columns.map(sampledMedian);
  const set = { matrix: toMatrix(columns, fill), labels, classes: classes.length };
  const parameters = learner.train(core, set, { settings, seed, weights });
  return { learner: name, kind, featuresVersion, features, fill, classes, positive, settings, seed, parameters };
}
