import { type GrownTrees, growForest } from "../../../wasm-core/src/grow/grow-trees.ts";
import { rowsByClass, type TrainingSet } from "../../../wasm-core/src/matrix.ts";
import { sumTrees } from "../../../wasm-core/src/trees/sum-trees.ts";
import type { Learner } from "../learner.ts";
import { ensemble } from "../trees/ensemble.ts";

const settings = {
  trees: { default: 100, min: 1, max: 10_000, whole: true, help: "trees in the forest" },
  depth: { default: 0, min: 0, max: 1000, whole: true, help: "most tests on the way to a leaf; 0 for no limit" },
  leaves: { default: 256, min: 2, max: 10_000_000, whole: true, help: "most leaves in a tree; more score far slower" },
  minLeaf: { default: 2, min: 1, max: 1e9, help: "fewest rows in a leaf" },
  features: { default: 0, min: 0, max: 1e6, whole: true, help: "features drawn for a split; 0 to suit the table" },
  sample: { default: 0, min: 0, max: 1, help: "rows drawn for a tree, as a share of all; 0 to suit the table" },
  bins: { default: 128, min: 2, max: 65_536, whole: true, help: "most bins of a feature" },
};

const RARE_ROWS = 400;

// A tree gains little from more than a part of a large table, so long as that part has enough of the rarer classes.
function sampledShare({ labels, classes }: TrainingSet): number {
  const rare = labels.length - Math.max(...rowsByClass(labels, classes).map((rows) => rows.length));
  return Math.min(1, Math.max(Math.min(0.3, 90 / Math.sqrt(labels.length)), RARE_ROWS / rare));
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
      leaves,
      // More than the usual square root, since a tree of few leaves cannot make up for a poor split.
      drawn: features || Math.floor(1.75 * Math.sqrt(columns)),
      sample: sample || sampledShare(set),
      leastWeight: minLeaf,
      l2: 0,
    });
  },

  predict: (core, trees, matrix, classes) => sumTrees(core, trees, matrix, classes, "shares"),
};
