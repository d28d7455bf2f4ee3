import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { boost } from "../../../services/classification/learners/boost.ts";
import { forest } from "../../../services/classification/learners/forest.ts";
import { completeSettings } from "../../../services/classification/settings.ts";
import { describeTree } from "../../../services/classification/trees/describe-tree.ts";
import { flattenTrees, linkTrees } from "../../../services/classification/trees/tree-node.ts";
import { validateTrees } from "../../../services/classification/trees/validate-trees.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { sumTrees } from "../../../wasm-core/src/trees/sum-trees.ts";
import { sum } from "../../support/maths.ts";
import { clouds, fit, matrixOf, setOf, sharesOf, verdictsOf } from "../../support/training-sets.ts";

const core = createCore();
const FEATURES = 3;
const walk = (node, point) =>
  node.left ? walk(point[node.feature] <= node.threshold ? node.left : node.right, point) : node.values;

function randomTree(leaves, classes, below) {
  if (leaves === 1) return { values: Array.from({ length: classes }, () => below(100)) };
  const left = 1 + below(leaves - 1);
  const children = { left: randomTree(left, classes, below), right: randomTree(leaves - left, classes, below) };
  return { feature: below(FEATURES), threshold: below(40) - 20, ...children };
}

test("scoring agrees with walking each tree", () => {
  const sizes = fc.array(fc.constantFrom(1, 2, 8, 9, 64, 65, 255, 256, 257, 600), {
    minLength: 1,
    maxLength: 36,
    size: "max",
  });
  const property = fc.property(
    sizes,
    fc.integer({ min: 2, max: 9 }),
    fc.integer({ min: 1, max: 300 }),
    fc.nat(),
    (leaves, classes, rows, seed) => {
      const random = createRandom(seed);
      const below = (bound) => Math.floor(random() * bound);
      const roots = leaves.map((count) => randomTree(count, classes, below));
      const points = Array.from({ length: rows }, () => Array.from({ length: FEATURES }, () => below(44) - 22));
      const trees = validateTrees(flattenTrees(roots, FEATURES), { features: FEATURES, classes });
      const expected = points.flatMap((point) =>
        Array.from({ length: classes }, (_, k) => sum(roots.map((root) => walk(root, point)[k]))),
      );
      expect([...sumTrees(core, trees, matrixOf(points), classes)]).toEqual(expected);
      expect(flattenTrees(linkTrees(trees, classes), FEATURES).nodes.join()).toBe(trees.nodes.join());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("softmax agrees with Math.exp, also across slices of rows", () => {
  const values = [
    [0.5, -3, 2],
    [300, -300, 299],
  ];
  const trees = flattenTrees(
    [{ feature: 0, threshold: 17_000, left: { values: values[0] }, right: { values: values[1] } }],
    1,
  );
  const shares = sumTrees(core, trees, matrixOf(Array.from({ length: 17_002 }, (_, row) => [row])), 3, "softmax");
  const expected = values.flatMap((margins) =>
    margins.map((margin) => 1 / sum(margins.map((other) => Math.exp(other - margin)))),
  );
  expect([...shares.subarray(-6)]).toEqual(expected.map((share) => expect.closeTo(share, 6)));
});

test("trees with any one number changed are refused, or score without a trap", () => {
  const { points, labels } = clouds({ rows: 60, features: FEATURES, classes: 2, seed: 1 });
  const trees = fit(forest, setOf(points, labels, 2), { trees: 3 });
  const change = fc.tuple(
    fc.constantFrom("cutStart", "cuts", "treeStart", "nodes"),
    fc.nat(),
    fc.oneof(fc.integer(), fc.integer({ min: -2, max: 40 })),
  );
  const outcomes = fc.sample(change, { seed: 1, numRuns: 1000 }).map(([name, at, value]) => {
    const damaged = { ...trees, [name]: trees[name].with(at % trees[name].length, value) };
    try {
      const shares = forest.predict(
        core,
        forest.validate(damaged, { features: FEATURES, classes: 2 }),
        matrixOf(points),
        2,
      );
      return shares.every((share) => share >= 0 && share <= 1) ? "scored" : "nonsense";
    } catch (error) {
      return error instanceof PulsiftError ? "refused" : error.message;
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(["scored", "refused"]));
});

test("a tree prints as indented tests", () => {
  const right = { feature: 1, threshold: 30, left: { values: [2] }, right: { values: [3] } };
  const root = { feature: 0, threshold: Math.fround(7.1), left: { values: [1] }, right };
  expect(describeTree(root, ["snr", "dm"], ({ values }) => `leaf ${values}`).split("\n")).toEqual([
    "snr <= 7.1: leaf 1",
    "snr > 7.1",
    "|   dm <= 30: leaf 2",
    "|   dm > 30: leaf 3",
  ]);
});

test.each([2, 3, 4, 9])("a boosted stump of %i classes is the best split, with Newton's steps", (classes) => {
  const { points, labels } = clouds({ rows: 203, features: 6, classes, seed: classes });
  const settings = { rounds: 1, rate: 1, leaves: 2, sample: 1, columns: 1, l2: 2, minWeight: 0.001 };
  const [prior, stump] = linkTrees(fit(boost, setOf(points, labels, classes), settings), classes);
  const chances = [...prior.values].map((margin) => Math.exp(margin) / sum(prior.values.map(Math.exp)));
  const sides = (feature, cut) =>
    [true, false].map((isLeft) => labels.filter((_, row) => points[row][feature] <= cut === isLeft));
  const slopes = (side) => chances.map((chance, k) => sum(side.map((label) => Number(label === k) - chance)));
  const curvatures = chances.map((chance) => chance * (1 - chance));
  const score = (feature, cut) =>
    sum(
      sides(feature, cut).map(
        (side) => sum(slopes(side).map((slope) => slope ** 2)) / (side.length * sum(curvatures) + 2),
      ),
    );
  const best = Math.max(...points.flatMap((point) => point.map((value, feature) => score(feature, value))));
  expect(score(stump.feature, stump.threshold)).toBeCloseTo(best, 3);
  const [left] = sides(stump.feature, stump.threshold);
  const steps = slopes(left).map((slope, k) => ((1 - 1 / classes) * slope) / (left.length * curvatures[k] + 2));
  expect([...stump.left.values]).toEqual(steps.map((step) => expect.closeTo(step, 3)));
});

describe.each([
  ["forest", forest],
  ["boost", boost],
])("%s", (_, learner) => {
  test.each([2, 9])("learns %i classes, the same for the same seed", (classes) => {
    const { points, labels } = clouds({ rows: 2000, features: 8, classes, seed: 3, spread: 1.5 });
    const set = setOf(points.slice(500), labels.slice(500), classes);
    const parameters = fit(learner, set);
    const right = verdictsOf(learner, parameters, points.slice(0, 500), classes).filter(
      (verdict, row) => verdict === labels[row],
    );
    expect(right.length).toBeGreaterThan(425);
    expect(fit(learner, set).nodes.join()).toBe(parameters.nodes.join());
    expect(fit(learner, set, {}, { seed: 2 }).nodes.join()).not.toBe(parameters.nodes.join());
  });

  test("weights count, and features that tell nothing have no importance", () => {
    const points = Array.from({ length: 400 }, (_, row) => [row < 200 ? 0 : 1, 5]);
    const labels = points.map((_, row) => row % 2);
    const weights = Float32Array.from(labels, (label, row) => (label === points[row][0] ? 1.8 : 0.2));
    const parameters = learner.train(core, setOf(points, labels, 2), {
      settings: completeSettings(learner, {}),
      seed: 1,
      weights,
    });
    expect(
      sharesOf(
        learner,
        parameters,
        [
          [0, 5],
          [1, 5],
        ],
        2,
      ).map((shares) => shares[1]),
    ).toEqual([expect.closeTo(0.1, 1), expect.closeTo(0.9, 1)]);
    expect([...learner.importances(parameters)]).toEqual([1, 0]);
  });

  test("any small table gives valid trees and probabilities", () => {
    const cell = fc.constantFrom(0, -0, 1, -1, 1e-45, 3.4e38, -3.4e38);
    const rows = fc.array(fc.tuple(cell, cell, fc.nat(4)), { minLength: 1, maxLength: 30 });
    const property = fc.property(rows, (table) => {
      const points = table.map((row) => row.slice(0, 2));
      const settings = learner === boost ? { rounds: 5, l2: 0, minWeight: 0.001 } : { trees: 5 };
      const parameters = learner.validate(
        fit(
          learner,
          setOf(
            points,
            table.map((row) => row[2]),
            5,
          ),
          settings,
        ),
        { features: 2, classes: 5 },
      );
      for (const shares of sharesOf(learner, parameters, points, 5)) expect(sum(shares)).toBeCloseTo(1, 5);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test("Breiman's settings grow each tree until its leaves are pure", () => {
  const { points, labels } = clouds({ rows: 3000, features: 4, classes: 3, seed: 1, spread: 0.3 });
  const trees = fit(forest, setOf(points, labels, 3), { trees: 2, sample: 1, leaves: 1e6, minLeaf: 1, bins: 65_536 });
  expect(new Set(trees.leaves)).toEqual(new Set([0, 1]));
  expect(trees.nodes.length).toBeGreaterThan(2000);
});
