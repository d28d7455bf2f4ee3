import { type GrownTrees, growForest } from "../../../wasm-core/src/grow/grow-trees.ts";
import { sumTrees } from "../../../wasm-core/src/trees/sum-trees.ts";
import type { Learner } from "../learner.ts";
import { ensemble } from "../trees/ensemble.ts";

const settings = {
  trees: { default: 100, min: 1, max: 10_000, whole: true, help: "trees in the forest" },
  depth: { default: 0, min: 0, max: 1000, whole: true, help: "most tests on the way to a leaf; 0 for no limit" },
  leaves: { default: 0, min: 0, max: 10_000_000, whole: true, help: "most leaves in a tree; 0 to suit the table" },
  minLeaf: { default: 2, min: 1, max: 1e9, help: "fewest rows in a leaf" },
  features: { default: 0, min: 0, max: 1e6, whole: true, help: "features drawn for a split; 0 to suit the table" },
  sample: { default: 0, min: 0, max: 1, help: "rows drawn for a tree, as a share of all; 0 to suit the table" },
  bins: { default: 128, min: 2, max: 65_536, whole: true, help: "most bins of a feature" },
};

// A small table needs all its rows in each tree. Of a large one, a tree gains little from more than a part.
function rowsInTree(rows: number): number {
  return Math.min(rows, Math.max(40 * Math.sqrt(rows), rows / 5));
}

/** Breiman's random forest, on binned features. */
export const forest: Learner<GrownTrees, keyof typeof settings> = {
  ...ensemble,
  settings,

  train(core, set, { settings: { trees, depth, leaves, minLeaf, features, sample, bins }, seed, weights }) {
    const { rows, columns } = set.matrix;
    return growForest(core, set, {
      trees,
      bins,
      seed,
      weights,
      depth: depth || rows,
      leaves: Math.max(2, leaves || Math.round(Math.max(32, Math.sqrt(rows) / 2))),
      drawn: features || Math.floor(Math.max(Math.sqrt(columns), Math.log2(columns) + 1)),
      sample: sample || rowsInTree(rows) / rows,
      leastWeight: minLeaf,
      l2: 0,
    });
  },

  predict: (core, trees, matrix, classes) => sumTrees(core, trees, matrix, classes, "shares"),
};
