import { invalid } from "../../domain/error.ts";
import type { Model } from "../model.ts";
import { type Branch, linkTrees, type TreeNode } from "../trees/tree-node.ts";
import { validateTrees } from "../trees/validate-trees.ts";
import { nextFloat, type SavedForest, type SavedNode } from "./saved-forest.ts";

// The least double that rounds to a float above the threshold.
function splitValue({ threshold }: Branch): number {
  const middle = (threshold + nextFloat(threshold, 1)) / 2;
  return middle + Math.abs(middle) * Number.EPSILON;
}

/** A forest as `RandomForestClassifier.load` takes it. Its columns are the model's features, and its classes their places. */
export function exportForest({ learner, features, classes, parameters }: Model): SavedForest {
  if (learner !== "forest") throw invalid(`only a forest can be exported to ml-random-forest, and this is ${learner}`);
  const convert = (node: TreeNode): SavedNode =>
    "left" in node
      ? {
          splitColumn: node.feature,
          splitValue: splitValue(node),
          left: convert(node.left),
          right: convert(node.right),
        }
      : { distribution: [Array.from(node.values)] };
  const roots = linkTrees(
    validateTrees(parameters, { features: features.length, classes: classes.length }),
    classes.length,
  );
  return {
    name: "RFClassifier",
    baseModel: {
      isClassifier: true,
      n: features.length,
      nEstimators: roots.length,
      indexes: roots.map(() => [...features.keys()]),
      estimators: roots.map((root) => ({ name: "DTClassifier", options: { kind: "classifier" }, root: convert(root) })),
    },
  };
}
