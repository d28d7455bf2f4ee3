import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { LARGEST, type Model } from "./model.ts";
import { type Branch, flattenTrees, linkTrees, type TreeNode } from "./trees/tree-node.ts";
import { validateTrees } from "./trees/validate-trees.ts";

const DEEPEST = 2000;

/** A node as the library saves it. A row goes left if its value is below `splitValue`. */
interface SavedNode {
  distribution?: number[][];
  splitColumn?: number;
  splitValue?: number;
  left?: SavedNode;
  right?: SavedNode;
}

interface SavedForest {
  name?: string;
  baseModel?: { indexes?: number[][]; estimators?: { root?: SavedNode }[] } & Record<string, unknown>;
}

// The 32-bit float next to `value`, above or below it.
function nextFloat(value: number, direction: 1 | -1): number {
  const float = Float32Array.of(value);
  if (float[0] === 0) return direction * 2 ** -149;
  new Int32Array(float.buffer)[0]! += value > 0 ? direction : -direction;
  return Math.max(-LARGEST, Math.min(LARGEST, float[0]!));
}

/**
 * A classifier that ml-random-forest saved. It names nothing, so its features are column_1, column_2 and so on, its
 * classes 0, 1 and so on, and all but 0 are positive. Each tree casts one vote.
 */
export function importForest({ name, baseModel }: SavedForest): Model {
  if (name !== "RFClassifier") throw invalid("name: of ml-random-forest's models, only an RFClassifier can be read");
  const { indexes, estimators } = baseModel ?? {};
  if (!Array.isArray(indexes) || !Array.isArray(estimators))
    throw invalid("baseModel: expected indexes and estimators");
  // The table's width is not saved, only which of its columns each tree has drawn.
  const n = indexes.flat().reduce((most, column) => Math.max(most, Number(column) + 1), 1);
  if (!Number.isInteger(n) || n > LIMITS.tableColumns) throw invalid("baseModel.indexes: damaged");
  const votes: { vote: number; values: number[] }[] = [];
  const roots = estimators.map((estimator, tree) => {
    const damaged = () => invalid(`baseModel.estimators[${tree}]: a node is damaged`);
    const convert = (node: SavedNode | undefined, depth: number): TreeNode => {
      // The library's leaves may carry the fields of a split too.
      if (node?.distribution) {
        const [shares] = Array.isArray(node.distribution) ? node.distribution : [];
        if (!Array.isArray(shares) || shares.length > LIMITS.classes || !shares.every(Number.isFinite)) throw damaged();
        votes.push({ vote: Math.max(0, shares.indexOf(Math.max(...shares))), values: [] });
        return votes.at(-1)!;
      }
      const feature = indexes[tree]?.[node?.splitColumn ?? -1] ?? -1;
      const value = node?.splitValue ?? Number.NaN;
      if (!Number.isInteger(feature) || feature < 0 || feature >= n || !Number.isFinite(value) || depth > DEEPEST)
        throw damaged();
      return {
        feature,
        threshold: nextFloat(value, -1),
        left: convert(node?.left, depth + 1),
        right: convert(node?.right, depth + 1),
      };
    };
    return convert(estimator?.root, 0);
  });
  const classes = Array.from({ length: votes.reduce((most, { vote }) => Math.max(most, vote + 1), 2) }, (_, k) =>
    String(k),
  );
  const ballots = classes.map((_, vote) => classes.map((_, k) => Number(k === vote)));
  for (const leaf of votes) leaf.values = ballots[leaf.vote]!;
  return {
    learner: "forest",
    kind: "",
    featuresVersion: 0,
    features: Array.from({ length: n }, (_, i) => `column_${i + 1}`),
    // There, a missing value is below nothing.
    fill: new Array<number>(n).fill(LARGEST),
    classes,
    positive: classes.slice(1),
    settings: { importedFrom: "ml-random-forest" },
    seed: 0,
    parameters: { ...flattenTrees(roots, n), gains: new Float32Array(n) },
  };
}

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
