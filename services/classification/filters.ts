import type { Core } from "../../wasm-core/src/core.ts";
import { columnOf, type TrainingSet } from "../../wasm-core/src/matrix.ts";
import { type Entropies, measureEntropies, measureOneRule } from "../../wasm-core/src/prepare/filters.ts";
import { mean } from "../domain/moments.ts";
import type { Filter } from "./choices.ts";
import { wekaFolds } from "./weka-folds.ts";

const ONE_RULE_FOLDS = 10;

type Merits = (core: Core, set: TrainingSet, seed: number) => number[];

function byGain(scale: (entropies: Entropies) => number): Merits {
  return (core, set) =>
    measureEntropies(core, set).map((entropies) => {
      const gain = entropies.ofClass + entropies.ofFeature - entropies.ofBoth;
      return entropies.ofFeature > 0 && gain > 0 ? gain / scale(entropies) : 0;
    });
}

// Pearson's correlation with each class's indicator, in size, weighted by the class's share of the rows.
function correlation(values: Float32Array, { labels, classes }: TrainingSet): number {
  const rows = values.length;
  const centre = mean(values);
  const [counts, sums] = [new Float64Array(classes), new Float64Array(classes)];
  let squares = 0;
  for (let row = 0; row < rows; row++) {
    const gap = values[row]! - centre;
    counts[labels[row]!]!++;
    sums[labels[row]!]! += gap;
    squares += gap * gap;
  }
  return counts.reduce((total, count, k) => {
    const spread = Math.sqrt(squares * count * (1 - count / rows));
    return spread > 0 ? total + (count / rows) * Math.abs(sums[k]! / spread) : total;
  }, 0);
}

const MERITS: Record<Filter, Merits> = {
  infogain: byGain(() => 1),
  gainratio: byGain(({ ofFeature }) => ofFeature),
  symmetrical: byGain(({ ofFeature, ofClass }) => (ofFeature + ofClass) / 2),
  correlation: (_, set) =>
    Array.from({ length: set.matrix.columns }, (_, i) => correlation(columnOf(set.matrix, i), set)),
  oner: (core, set, seed) => measureOneRule(core, set, wekaFolds(set.labels, ONE_RULE_FOLDS, seed), ONE_RULE_FOLDS),
};

/** The columns with their merits, the best first. */
export function rankColumns(
  core: Core,
  set: TrainingSet,
  filter: Filter,
  seed: number,
): { column: number; merit: number }[] {
  return MERITS[filter](core, set, seed)
    .map((merit, column) => ({ column, merit }))
    .sort((a, b) => b.merit - a.merit);
}
