import { type C45Settings, growC45, type ListedTree } from "../../../wasm-core/src/learners/grow-c45.ts";
import { sumTrees } from "../../../wasm-core/src/trees/sum-trees.ts";
import type { Trees } from "../../../wasm-core/src/trees/trees.ts";
import { invalid } from "../../domain/error.ts";
import type { Learner } from "../learner.ts";
import { checkCounts, showCounts } from "../trees/class-counts.ts";
import { describeTree } from "../trees/describe-tree.ts";
import { flattenTrees, linkTrees, type TreeNode } from "../trees/tree-node.ts";
import { validateTrees } from "../trees/validate-trees.ts";
import { C45_SETTINGS } from "./c45-settings.ts";

function link({ features, thresholds, counts }: ListedTree, classes: number): TreeNode {
  let next = 0;
  const subtree = (): TreeNode => {
    const node = next++;
    if (features[node]! < 0) return { values: counts.subarray(node * classes, next * classes) };
    return { feature: features[node]!, threshold: thresholds[node]!, left: subtree(), right: subtree() };
  };
  return subtree();
}

/** C4.5: one pruned tree, whose leaves hold their training rows of each class. */
export const j48: Learner<Trees, keyof C45Settings | "prune" | "raise"> = {
  settings: {
    ...C45_SETTINGS,
    prune: { default: 1, min: 0, max: 1, whole: true, help: "0 leaves the tree unpruned" },
    raise: { default: 1, min: 0, max: 1, whole: true, help: "0 never puts a branch in its parent's place" },
  },
  train: (core, set, { settings }) =>
    flattenTrees([link(growC45(core, set, settings), set.classes)], set.matrix.columns),
  validate(parameters, shape) {
    const tree = validateTrees(parameters, shape);
    if (tree.treeStart.length !== 2) throw invalid("parameters.treeStart: there is more than one tree");
    checkCounts("leaves", tree.leaves, shape.classes);
    return tree;
  },
  predict: (core, tree, matrix, classes) => sumTrees(core, tree, matrix, classes, "shares"),
  describe: (tree, { features, classes }) =>
    describeTree(linkTrees(tree, classes.length)[0]!, features, ({ values }) => showCounts(values, classes)),
};
