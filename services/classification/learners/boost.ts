import type { Core } from "../../../wasm-core/src/core.ts";
import { type GrownTrees, growBoosted } from "../../../wasm-core/src/grow/grow-trees.ts";
import type { TrainingSet } from "../../../wasm-core/src/matrix.ts";
import { sumTrees } from "../../../wasm-core/src/trees/sum-trees.ts";
import type { Learner, TrainOptions } from "../learner.ts";
import { ensemble } from "../trees/ensemble.ts";
import { flattenTrees, linkTrees } from "../trees/tree-node.ts";

const settings = {
  rounds: { default: 200, min: 1, max: 10_000, whole: true, help: "trees, each of which corrects all classes" },
  rate: { default: 0.1, min: 0.0001, max: 1, help: "the share of each correction that is made" },
  depth: { default: 8, min: 1, max: 1000, whole: true, help: "most tests on the way to a leaf" },
  leaves: { default: 32, min: 2, max: 65_536, whole: true, help: "most leaves in a tree" },
  l2: { default: 1, min: 0, max: 1e9, help: "pulls the leaves towards zero" },
  minWeight: { default: 1, min: 0.001, max: 1e9, help: "least curvature of the loss in a leaf" },
  sample: { default: 0.7, min: 0.01, max: 1, help: "the share of the rows that a tree sees" },
  columns: { default: 0.3, min: 0.001, max: 1, help: "the share of the features drawn for a split" },
  bins: { default: 256, min: 2, max: 65_536, whole: true, help: "most bins of a feature" },
};

// One leaf, which gives each class its share of the rows.
function priorTree({ matrix, labels, classes }: TrainingSet, weights: Float32Array | undefined): GrownTrees {
  const totals = new Float64Array(classes).fill(0.5);
  for (let row = 0; row < labels.length; row++) totals[labels[row]!]! += weights?.[row] ?? 1;
  const values = totals.map((total) => Math.log(total / labels.length));
  return { ...flattenTrees([{ values }], matrix.columns), gains: new Float32Array(matrix.columns) };
}

function extend(
  core: Core,
  set: TrainingSet,
  options: TrainOptions<keyof typeof settings>,
  before: GrownTrees,
): GrownTrees {
  const { matrix, classes } = set;
  const {
    seed,
    weights,
    settings: { rounds, minWeight, columns, ...rest },
  } = options;
  const drawn = Math.ceil(columns * matrix.columns);
  const growth = { ...rest, trees: rounds, leastWeight: minWeight, drawn, seed, weights };
  const added = growBoosted(core, set, growth, sumTrees(core, before, matrix, classes));
  return {
    ...flattenTrees([...linkTrees(before, classes), ...linkTrees(added, classes)], matrix.columns),
    gains: added.gains.map((gain, feature) => gain + before.gains[feature]!),
  };
}

/** Gradient boosting of the softmax loss, on binned features. */
export const boost: Learner<GrownTrees, keyof typeof settings> = {
  ...ensemble,
  settings,
  extend,
  train: (core, set, options) => extend(core, set, options, priorTree(set, options.weights)),
  predict: (core, trees, matrix, classes) => sumTrees(core, trees, matrix, classes, "softmax"),
};
