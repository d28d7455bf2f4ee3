import fc from "fast-check";
import { expect, test } from "vitest";
import { j48 } from "../../../../services/classification/learners/j48.ts";
import { part } from "../../../../services/classification/learners/part.ts";
import { linkTrees } from "../../../../services/classification/trees/tree-node.ts";
import { sum } from "../../../support/maths.ts";
import { clouds, fit, setOf, verdictsOf } from "../../../support/training-sets.ts";

const tally = (rows) => [0, 1, 2].map((label) => rows.filter((row) => row[3] === label).length);
const bits = (counts) => -sum(counts.map((count) => count && count * Math.log2(count / sum(counts))));
const wrong = (rows) => rows.length - Math.max(...tally(rows));
const sides = (rows, { feature, threshold }) =>
  [false, true].map((above) => rows.filter((row) => row[feature] > threshold === above));
const best = (list, key) => list.reduce((a, b) => (b[key] > a[key] + 1e-7 ? b : a));

function chooseTest(rows) {
  const margin = Math.max(2, Math.min(25, rows.length / 30));
  const tests = [0, 1, 2].flatMap((feature) => {
    const values = [...new Set(rows.map((row) => row[feature]))].sort((a, b) => a - b);
    const cuts = values.slice(1).flatMap((value, i) => {
      const cut = { feature, threshold: (values[i] + value) / 2 };
      const parts = sides(rows, cut);
      const gain = bits(tally(rows)) - sum(parts.map((side) => bits(tally(side))));
      return parts.some((side) => side.length < margin)
        ? []
        : { ...cut, gain, sizes: parts.map((side) => side.length) };
    });
    if (cuts.length === 0) return [];
    const cut = best(cuts, "gain");
    const gain = cut.gain - Math.log2(cuts.length);
    return gain > 1e-6 * rows.length ? { ...cut, gain, ratio: gain / bits(cut.sizes) } : [];
  });
  const least = sum(tests.map(({ gain }) => gain)) / tests.length - 1e-3 * rows.length;
  const good = tests.filter(({ gain }) => gain > least);
  if (good.length === 0) return undefined;
  const { feature, threshold } = best(good, "ratio");
  return { feature, threshold };
}

function expected(rows) {
  const [n, z] = [rows.length, 0.6742];
  if (wrong(rows) === 0) return n && n * (1 - 0.25 ** (1 / n));
  const f = (wrong(rows) + 0.5) / n;
  return (n * (f + z ** 2 / (2 * n) + z * Math.sqrt((f - f ** 2) / n + z ** 2 / (4 * n ** 2)))) / (1 + z ** 2 / n);
}

const overLeaves = (node, rows, measure) =>
  node.left
    ? sum(sides(rows, node).map((side, i) => overLeaves(i ? node.right : node.left, side, measure)))
    : measure(rows);

function grow(rows) {
  const [leaf, cut] = [{ values: tally(rows) }, chooseTest(rows)];
  if (!cut) return leaf;
  const [left, right] = sides(rows, cut).map(grow);
  return overLeaves({ ...cut, left, right }, rows, wrong) < wrong(rows) ? { ...cut, left, right } : leaf;
}

function prune(node, rows) {
  if (!node.left) return { values: tally(rows) };
  const [low, high] = sides(rows, node);
  const tree = { ...node, left: prune(node.left, low), right: prune(node.right, high) };
  const branch = low.length >= high.length ? tree.left : tree.right;
  const [asTree, asBranch] = [tree, branch].map((option) => overLeaves(option, rows, expected));
  if (expected(rows) <= Math.min(asTree, asBranch) + 0.1) return { values: tally(rows) };
  return asBranch <= asTree + 0.1 ? prune(branch, rows) : tree;
}

/** The leaves of a partial tree, as their rows. */
function partialLeaves(rows) {
  const cut = chooseTest(rows);
  if (!cut) return [rows];
  const leaves = [];
  const entropy = (side) => Math.fround(bits(tally(side)) / side.length);
  for (const side of sides(rows, cut).sort((a, b) => entropy(a) - entropy(b))) {
    leaves.push(...partialLeaves(side));
    if (leaves.at(-1) !== side) return leaves;
  }
  return expected(rows) <= sum(leaves.map(expected)) + 0.1 ? [rows] : leaves;
}

function ruleCounts(rows) {
  if (rows.length === 0) return [];
  const covered = best(partialLeaves(rows), "length");
  return [...tally(covered), ...ruleCounts(rows.filter((row) => !covered.includes(row)))];
}

const plain = (node) =>
  node.left ? { ...node, left: plain(node.left), right: plain(node.right) } : { values: [...node.values] };

/** Checks a claim on tables with many tied values. */
function forTables(check) {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 400 }), (seed, rows) => {
    const { points, labels } = clouds({ rows, features: 3, classes: 3, seed });
    const rounded = points.map((point) => point.map((value) => Math.round(2 * value)));
    check(
      setOf(rounded, labels, 3),
      rounded.map((point, row) => [...point, labels[row]]),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
}

test("j48 grows and prunes the tree that naive C4.5 does", () => {
  forTables((set, rows) => {
    const full = grow(rows);
    expect(plain(linkTrees(fit(j48, set, { prune: 0 }), 3)[0])).toEqual(full);
    expect(plain(linkTrees(fit(j48, set), 3)[0])).toEqual(prune(full, rows));
  });
});

test("part's rules cover the rows that naive PART's do", () => {
  forTables((set, rows) => expect([...fit(part, set).counts]).toEqual(ruleCounts(rows)));
});

test("j48 prints its tree", () => {
  const points = Array.from({ length: 20 }, (_, i) => [i]);
  const labels = points.map(([snr]) => Number(snr > 7 || snr === 2));
  expect(j48.describe(fit(j48, setOf(points, labels, 2)), { features: ["snr"], classes: ["noise", "pulsar"] })).toBe(
    "snr <= 7.5: noise (8 rows, 1 wrong)\nsnr > 7.5: pulsar (12 rows)",
  );
});

test("j48 parts neighbouring floats, and stripes deeper than its limit do not overflow the stack", () => {
  const close = [1 + 2 ** -23, 1 + 2 ** -22].flatMap((value) => [[value], [value]]);
  expect(verdictsOf(j48, fit(j48, setOf(close, [0, 0, 1, 1], 2)), close, 2)).toEqual([0, 0, 1, 1]);
  const points = Array.from({ length: 28_000 }, (_, i) => [Math.floor(i / 26)]);
  const labels = points.map(([stripe]) => stripe % 2);
  expect(fit(j48, setOf(points, labels, 2)).nodes).toHaveLength(2001);
});
