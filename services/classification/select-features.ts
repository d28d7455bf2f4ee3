import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { invalid } from "../domain/error.ts";
import type { Plain } from "../domain/plain.ts";
import { DEFAULT_SEED } from "../domain/random.ts";
import { FILTERS, oneOf } from "./choices.ts";
import type { Examples } from "./examples.ts";
import { fillGaps } from "./fill-gaps.ts";
import { rankColumns } from "./filters.ts";

export const DEFAULT_TOP = 10;

export type FeatureMerit = Plain<pb.FeatureMerit>;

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
