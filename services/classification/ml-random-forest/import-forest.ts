import { invalid } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";
import { LARGEST, type Model } from "../model.ts";
import { flattenTrees, type TreeNode } from "../trees/tree-node.ts";
import { nextFloat, type SavedForest, type SavedNode } from "./saved-forest.ts";

const DEEPEST = 2000;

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
