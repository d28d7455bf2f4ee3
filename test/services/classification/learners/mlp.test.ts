import { expect, test } from "vitest";
import { mlp } from "../../../../services/classification/learners/mlp.ts";
import { sum } from "../../../support/maths.ts";
import { clouds, fit, setOf, sharesOf, verdictsOf } from "../../../support/training-sets.ts";

const { points, labels } = clouds({ rows: 203, features: 2, classes: 3, seed: 4 });
const set = setOf(points, labels, 3);

/** A network of two features, three hidden units and three classes. */
function naiveShares({ centres, factors, weights }, point) {
  const unit = (inputs, start) => sum([...inputs, 1].map((input, i) => input * weights[start + i]));
  const scaled = point.map((value, i) => (value - centres[i]) * factors[i]);
  const hidden = [0, 3, 6].map((start) => Math.tanh(unit(scaled, start)));
  const odds = [9, 13, 17].map((start) => Math.exp(unit(hidden, start)));
  return odds.map((value) => value / sum(odds));
}

test("scores as a naive network does", () => {
  const model = fit(mlp, set, { hidden: 3 });
  const naive = points.flatMap((point) => naiveShares(model, point));
  for (const [i, share] of sharesOf(mlp, model, points, 3).flat().entries()) expect(share).toBeCloseTo(naive[i], 5);
});

test("ends where the penalised loss is flat", () => {
  const model = fit(mlp, set, { hidden: 3, decay: 1, epochs: 5000 });
  const loss = (weights) =>
    sum(weights.map((weight) => weight ** 2 / 2)) -
    sum(points.map((point, row) => Math.log(naiveShares({ ...model, weights }, point)[labels[row]])));
  const found = [...model.weights];
  for (const [i, weight] of found.entries())
    expect(Math.abs(loss(found.with(i, weight + 1e-4)) - loss(found.with(i, weight - 1e-4))) / 2e-4).toBeLessThan(0.2);
});

test("learns exclusive or, whatever the features' units", () => {
  const corners = [0, 1, 2, 3].map((corner) => [1e6 + (corner & 1), 1e-9 * (corner >> 1)]);
  expect(verdictsOf(mlp, fit(mlp, setOf(corners, [0, 1, 1, 0], 2)), corners, 2)).toEqual([0, 1, 1, 0]);
});

test("another seed gives other weights", () => {
  expect(fit(mlp, set, {}, { seed: 2 }).weights).not.toEqual(fit(mlp, set).weights);
});

test("prints each unit in the features' own units", () => {
  const model = { centres: [10], factors: [0.5], hidden: [1], weights: Float32Array.of(4, 1, 2, 0, -2, 3) };
  expect(mlp.describe(model, { features: ["snr"], classes: ["noise", "pulsar"] })).toBe(
    "h1 = tanh(-19 + 2 * snr)\nnoise ~ exp(0 + 2 * h1)\npulsar ~ exp(3 - 2 * h1)",
  );
});
