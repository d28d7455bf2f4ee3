import fc from "fast-check";
import { inverse, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { chooseCentres } from "../../../services/clustering/centres.ts";
import { clusterBlock } from "../../../services/clustering/cluster-block.ts";
import { mean, variance } from "../../../services/domain/moments.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { decisionGraph } from "../../../wasm-core/src/clustering/decision-graph.ts";
import { kMeans, softScore } from "../../../wasm-core/src/clustering/k-means.ts";
import { tameColumn } from "../../../wasm-core/src/clustering/tame-column.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { FUZZ } from "../../support/fuzz.ts";
import { dot, gaussian, sum } from "../../support/maths.ts";

const core = createCore();
const NO_MATRIX = { kind: "", rows: new Uint32Array(0) };
const square = (a, b) => sum(a.map((value, i) => (value - b[i]) ** 2));
const axesOf = (points) => points[0].map((_, dim) => Float64Array.from(points, (point) => point[dim]));
const expectClose = (found, wanted, tolerance) =>
  expect(Math.max(...wanted.map((value, i) => Math.abs(found[i] - value)))).toBeLessThan(tolerance);

/** Clumps of unlike sizes. With `grid`, the coordinates are whole numbers, so that many distances tie. */
function cloud(seed, rows, dims, grid) {
  const random = createRandom(seed);
  const clumps = Array.from({ length: 4 }, () => Array.from({ length: dims + 1 }, () => 4 * gaussian(random)));
  return Array.from({ length: rows }, () => {
    const [size, ...centre] = clumps[Math.floor(4 * random())];
    return centre.map((value) => (grid ? Math.round : Number)(value + 0.3 * size * gaussian(random)));
  });
}

const seed = fc.nat();

test("rho and delta equal a search of all pairs, ties included", () => {
  const shapes = [
    seed,
    fc.integer({ min: 2, max: 220 }),
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 60 }),
  ];
  const property = fc.property(...shapes, (seed, rows, dims, neighbours) => {
    const points = cloud(seed, rows, dims, true);
    const distance = points.map((a) => points.map((b) => Math.sqrt(square(a, b))));
    const largest = Math.max(...distance.map((row) => Math.max(...row)));
    fc.pre(largest > 0);
    const raw = points.map((point, i) => {
      const others = [...points.keys()].filter((j) => j !== i).sort((a, b) => distance[i][a] - distance[i][b]);
      return sum(others.slice(0, neighbours).map((j) => (dot(point, points[j]) + 1) ** 3));
    });
    const [low, high] = [Math.min(...raw), Math.max(...raw)];
    const rho = raw.map((value) => (high > low ? (value - low) / (high - low) : 1));
    const delta = distance.map((row, i) => {
      const earlier = row.filter((_, j) => rho[j] > rho[i] || (rho[j] === rho[i] && j < i));
      return (earlier.length > 0 ? Math.min(...earlier) : Math.max(...row.filter((_, j) => rho[j] > 0))) / largest;
    });
    const graph = decisionGraph(core, axesOf(points), axesOf(points), { neighbours, eta: 1, degree: 3, rhoMin: 0 });
    expectClose(graph.rho, rho, 1e-12);
    expectClose(graph.delta, delta, 1e-6);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("k-means equals Lloyd's, and the soft score its formula", () => {
  const shapes = [
    seed,
    fc.integer({ min: 30, max: 400 }),
    fc.integer({ min: 1, max: 6 }),
    fc.integer({ min: 1, max: 25 }),
  ];
  const property = fc.property(...shapes, fc.constantFrom(1, 3, 300), (seed, rows, dims, count, maxRounds) => {
    const points = cloud(seed, rows, dims, false);
    const assign = (centres) =>
      points.map((point) => centres.map((centre) => square(point, centre))).map((row) => row.indexOf(Math.min(...row)));
    const start = points.slice(0, count);
    let [centres, labels, before] = [start, assign(start), []];
    for (let round = 0; round < maxRounds && String(labels) !== String(before); round++) {
      centres = centres.map((centre, cluster) => {
        const members = points.filter((_, row) => labels[row] === cluster);
        return members.length > 0 ? axesOf(members).map((axis) => sum(axis) / axis.length) : centre;
      });
      [before, labels] = [labels, assign(centres)];
    }
    const found = kMeans(core, axesOf(points), axesOf(start), maxRounds);
    expect([...found.cluster]).toEqual(labels);

    const size = Uint32Array.from(centres, (_, cluster) => labels.filter((label) => label === cluster).length);
    const known = size.map((members, cluster) => (members * (cluster % 3)) >> 1);
    const score = points.map((point) => {
      const squares = centres.map((centre) => square(point, centre));
      const weights = squares.map((value) => Math.exp((Math.min(...squares) - value) / 8));
      return dot(weights, known) / dot(weights, size);
    });
    expectClose(softScore(core, axesOf(points), { centres: found.centres, size, known }, 8), score, 1e-5);
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});

test("tails are tamed about interpolated quartiles", () => {
  const values = fc.array(fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer()), { minLength: 2, maxLength: 60 });
  const property = fc.property(values, (values) => {
    const sorted = Float64Array.from(values).sort();
    const [low, median, high] = [0.25, 0.5, 0.75].map((share) => {
      const at = share * (values.length - 1);
      return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
    });
    const scale = high - low || Math.sqrt(variance(sorted));
    const found = tameColumn(core, Float64Array.from(values), 1);
    expect(found === undefined).toBe(scale === 0);
    if (!found) return;
    const tamed = Float64Array.from(values, (value) => Math.asinh((value - median) / scale));
    expectClose(
      found.tamed,
      tamed.map((value) => (value - mean(tamed)) / Math.sqrt(variance(tamed))),
      1e-9,
    );
  });
  fc.assert(property, { seed: 3 });
});

test("each level of rho gives one centre, but all of the top level count if their deltas are alike", () => {
  const settings = { rhoMin: 0, deltaMin: 0.02, theta: 0.1, gamma: 0.1 };
  const rho = Float64Array.of(0.2, 1, 0.95, 0.25, 0.6, 0);
  const centres = (...delta) => [...chooseCentres({ rho, delta: Float64Array.from(delta) }, settings)];
  expect(centres(0.3, 0.9, 0.85, 0.3, 0.01, 0.5)).toEqual([1, 2, 3]);
  expect(centres(0.3, 0.9, 0.3, 0.3, 0.03, 0.5)).toEqual([1, 4, 3]);
});

test("the matrices hold Mahalanobis distances and the polynomial kernel", () => {
  const points = cloud(4, 45, 3, false);
  const centred = new Matrix(points).center("column");
  const precision = inverse(centred.transpose().mmul(centred));
  const distance = (a, b) => {
    const gap = Matrix.rowVector(a.map((value, dim) => value - b[dim]));
    return Math.sqrt(gap.mmul(precision).dot(gap));
  };
  const largest = Math.max(...points.flatMap((a) => points.map((b) => distance(a, b))));
  const ask = (kind, rows) =>
    clusterBlock(core, {
      axes: axesOf(points),
      known: 5,
      settings: {},
      matrix: { kind, rows: Uint32Array.from(rows) },
    });
  const rows = [44, 0, 7];
  const pairs = (of) => rows.flatMap((a) => rows.map((b) => of(points[a], points[b])));
  expectClose(
    ask("distance", rows).matrix,
    pairs((a, b) => distance(a, b) / largest),
    1e-6,
  );
  expectClose(
    ask("kernel", rows).matrix,
    pairs((a, b) => (dot(a, b) + 1) ** 4),
    1e-5,
  );
  expect(ask("distance", []).matrix).toHaveLength(45 * 45);
  expect(() => ask("distance", [45])).toThrow("matrix.rows: the block's rows are 0 to 44");
  expect(() => ask("kernel", new Array(2049).fill(0))).toThrow("over the limit of 2048");
});

test("a block of equal rows is one cluster, with no outlier", () => {
  const block = clusterBlock(core, {
    axes: [new Float64Array(9).fill(0.1)],
    known: 3,
    settings: {},
    matrix: NO_MATRIX,
  });
  expect([[...block.size], [...block.known], [...block.outliers]]).toEqual([[9], [3], []]);
});

test("any block is scored from 0 to 1, or refused as invalid", () => {
  const value = fc.oneof({ weight: 30, arbitrary: fc.integer({ min: -1, max: 1 }) }, fc.double());
  const points = fc.array(fc.tuple(value, value, value), { minLength: 1, maxLength: 40 });
  const property = fc.property(points, fc.nat(4), fc.constantFrom("paper", "ranked"), (points, known, method) => {
    let block = null;
    try {
      block = clusterBlock(core, { axes: axesOf(points), known, settings: { method }, matrix: NO_MATRIX });
    } catch (error) {
      expect(error.code).toBe("invalid_argument");
      return;
    }
    expect([...block.score, ...block.rho, ...block.delta].filter((it) => !(it >= 0 && it <= 1.000001))).toEqual([]);
  });
  const underflowing = [
    [-1.5e-323, 0, 0],
    [0, -1, 0],
    [0, 0, 0],
  ];
  fc.assert(property, { ...FUZZ, examples: [[underflowing, 1, "paper"]] });
});
