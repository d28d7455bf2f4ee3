import { completeSettings } from "../../services/classification/settings.ts";
import { createRandom } from "../../services/domain/random.ts";
import { createCore } from "../../wasm-core/src/core.ts";

const sharedCore = createCore();

/** Rows of numbers as a matrix. */
export const matrixOf = (rows) => ({
  rows: rows.length,
  columns: rows[0].length,
  values: Float32Array.from(rows[0].flatMap((_, column) => rows.map((row) => row[column]))),
});

export const setOf = (rows, labels, classes) => ({ matrix: matrixOf(rows), labels: Uint32Array.from(labels), classes });

/** Overlapping normal clouds, one for each class. Class 0 has `commonShare` of the rows besides its equal part. */
export function clouds({ rows, features, classes, seed, spread = 1, commonShare = 0 }) {
  const random = createRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const centres = Array.from({ length: classes }, () => Array.from({ length: features }, () => spread * normal()));
  const labels = Array.from({ length: rows }, () => (random() < commonShare ? 0 : Math.floor(random() * classes)));
  return { points: labels.map((label) => centres[label].map((centre) => Math.fround(centre + normal()))), labels };
}

/** Trains with the learner's defaults, but for `settings`. */
export function fit(learner, set, settings = {}, { seed = 1, core = sharedCore } = {}) {
  return learner.train(core, set, { settings: completeSettings(learner, settings), seed });
}

/** Each row's probabilities. */
export function sharesOf(learner, parameters, points, classes) {
  const shares = learner.predict(sharedCore, parameters, matrixOf(points), classes);
  return points.map((_, row) => [...shares.subarray(row * classes, (row + 1) * classes)]);
}

/** Each row's likeliest class. */
export const verdictsOf = (...args) => sharesOf(...args).map((shares) => shares.indexOf(Math.max(...shares)));
