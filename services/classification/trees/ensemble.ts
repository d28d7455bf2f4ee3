import type { GrownTrees } from "../../../wasm-core/src/grow/grow-trees.ts";
import { type Learner, storedArray } from "../learner.ts";
import { describeTree } from "./describe-tree.ts";
import { linkTrees } from "./tree-node.ts";
import { validateTrees } from "./validate-trees.ts";

/** What the forest and boosting have in common. */
export const ensemble: Pick<Learner<GrownTrees>, "weighted" | "validate" | "describe" | "importances"> = {
  weighted: true,

  validate: (parameters, shape) => ({
    ...validateTrees(parameters, shape),
    gains: storedArray(parameters, "gains", Float32Array, shape.features),
  }),

  describe(trees, { features, classes }) {
    const showLeaf = ({ values }: { values: ArrayLike<number> }) =>
      classes.map((name, k) => `${name} ${Number(values[k]!.toFixed(3))}`).join(", ");
    return linkTrees(trees, classes.length)
      .map((root, tree) => `Tree ${tree + 1}\n${describeTree(root, features, showLeaf)}`)
      .join("\n\n");
  },

  importances({ gains }) {
    const total = gains.reduce((sum, gain) => sum + gain, 0);
    return gains.map((gain) => (total > 0 ? gain / total : 0));
  },
};
