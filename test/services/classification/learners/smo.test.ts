import { expect, test } from "vitest";
import { smo } from "../../../../services/classification/learners/smo.ts";
import { dot, sum } from "../../../support/maths.ts";
import { clouds, fit, setOf, sharesOf } from "../../../support/training-sets.ts";

const { points, labels } = clouds({ rows: 701, features: 3, classes: 2, seed: 2, commonShare: 0.4 });
const set = setOf(points, labels, 2);
const signs = labels.map((label) => 1 - 2 * label);
const scale = (svm) => points.map((point) => point.map((value, i) => (value - svm.centres[i]) * svm.factors[i]));

test.each([
  [{ gamma: 5, cost: 3 }, (x, y) => Math.exp(-5 * sum(x.map((value, i) => (value - y[i]) ** 2)))],
  [{ degree: 3, cost: 3 }, (x, y) => (dot(x, y) + 1) ** 3],
])("%j closes the duality gap, and scores as its formula says", (settings, kernel) => {
  const svm = fit(smo, set, settings);
  const weights = [...svm.weights];
  const vectors = weights.map((_, i) => [...svm.vectors.subarray(3 * i, 3 * i + 3)]);
  const sumAt = (x) => sum(vectors.map((vector, i) => weights[i] * kernel(vector, x)));
  const decisions = scale(svm).map((x) => sumAt(x) + svm.biases[0]);
  const square = dot(weights, vectors.map(sumAt));
  const primal = square / 2 + 3 * sum(decisions.map((decision, row) => Math.max(0, 1 - signs[row] * decision)));
  expect(sum(weights)).toBeCloseTo(0, 4);
  expect(Math.max(...weights.map(Math.abs))).toBe(3);
  expect((sum(weights.map(Math.abs)) - square / 2) / primal).toBeCloseTo(1, 3);
  for (const [row, [share]] of sharesOf(smo, svm, points, 2).entries())
    expect(share).toBeCloseTo(1 / (1 + Math.exp(-svm.sigmoids[0] * decisions[row] - svm.sigmoids[1])), 3);
});

test("no step from the linear machine lowers its objective", () => {
  const svm = fit(smo, set, { tolerance: 0.00001 });
  const rows = scale(svm);
  const objective = ([bias, ...w]) =>
    dot(w, w) / 2 + sum(rows.map((x, row) => Math.max(0, 1 - signs[row] * (dot(w, x) + bias))));
  const found = [svm.biases[0], ...svm.vectors];
  for (const i of found.keys())
    for (const step of [-0.02, 0.02])
      expect(objective(found.with(i, found[i] + step))).toBeGreaterThan(objective(found) - 1e-4);
});

test("scores are calibrated", () => {
  const large = clouds({ rows: 20_000, features: 3, classes: 2, seed: 2, commonShare: 0.6 });
  const scores = sharesOf(smo, fit(smo, setOf(large.points, large.labels, 2)), large.points, 2).map((row) => row[1]);
  for (const quarter of [0, 1, 2, 3]) {
    const rows = [...scores.keys()].filter((row) => Math.floor(4 * scores[row]) === quarter);
    expect(sum(rows.map((row) => scores[row] - large.labels[row])) / rows.length).toBeCloseTo(0, 1);
  }
});

test("prints the widest margin in the features' own units", () => {
  const svm = fit(smo, setOf([[2], [6], [10], [20]], [0, 0, 1, 1], 2), { cost: 1000 });
  expect(smo.describe(svm, { features: ["snr"], classes: ["noise", "pulsar"] })).toContain(
    "noise against pulsar\n  decision = 4 - 0.5 * snr\n",
  );
});

test("refuses two kernels at once", () => {
  expect(() => fit(smo, set, { degree: 2, gamma: 1 })).toThrow("Set only one");
});
