import { type Core, OutOfMemoryError } from "../core.ts";
import type { Heap } from "../heap.ts";
import { columnOf, type TrainingSet } from "../matrix.ts";
import { LEAF, startsOf, type Trees } from "../trees/trees.ts";
import { chooseCuts } from "./choose-cuts.ts";

// More would not fit a model file.
const MOST_NUMBERS = 70_000_000;

interface Kernels {
  binValues(values: number, rows: number, cuts: number, count: number, bins: number): void;
  createGrower(...args: number[]): number;
  prepareSplits(grower: number): void;
  seedRandom(seed: number, stream: number): void;
  growForestTree(grower: number, draws: number): number;
  growBoostTree(grower: number, share: number, rate: number, margins: number, scratch: number): number;
}

export interface Growth {
  trees: number;
  /** At most 65,536. */
  bins: number;
  depth: number;
  /** At least 2. */
  leaves: number;
  /** Features drawn for each split. */
  drawn: number;
  /** The least weight of a leaf: above 0. */
  leastWeight: number;
  l2: number;
  /** The share of the rows that a tree sees. */
  sample: number;
  seed: number;
  /** Each above 0. */
  weights: Float32Array | undefined;
}

/** Trees, and the gain of all their splits on each feature. */
export type GrownTrees = Trees & { gains: Float32Array };

/** Grows a random forest, whose leaves hold the classes' shares. */
export function growForest(core: Core, set: TrainingSet, growth: Growth): GrownTrees {
  const draws = Math.ceil(growth.sample * set.matrix.rows);
  return core.run("grow", "growForest", (kernels: Kernels, heap) =>
    growTrees(kernels, heap, set, growth, (grower) => kernels.growForestTree(grower, draws)),
  );
}

/** Grows trees whose leaves, added to `margins`, lower the softmax loss. */
export function growBoosted(
  core: Core,
  set: TrainingSet,
  growth: Growth & { rate: number },
  margins: Float32Array,
): GrownTrees {
  if (margins.length !== set.matrix.rows * set.classes) throw new RangeError("the margins do not fit the rows");
  return core.run("grow", "growBoosted", (kernels: Kernels, heap) => {
    const [current, scratch] = [heap.put(margins), heap.take(Float32Array, margins.length)];
    const grow = (grower: number) => kernels.growBoostTree(grower, growth.sample, growth.rate, current, scratch);
    return growTrees(kernels, heap, set, growth, grow);
  });
}

function growTrees(
  kernels: Kernels,
  heap: Heap,
  set: TrainingSet,
  growth: Growth,
  grow: (grower: number) => number,
): GrownTrees {
  const { matrix, labels, classes } = set;
  const { rows, columns } = matrix;
  const weights = growth.weights ?? new Float32Array(rows).fill(1);
  if (labels.length !== rows || weights.length !== rows) throw new RangeError("the labels do not fit the rows");

  const cuts = chooseCuts(set, growth.bins);
  const bins = heap.take(Uint16Array, rows * columns);
  const values = heap.take(Float32Array, rows);
  for (const [feature, own] of cuts.entries()) {
    heap.view(Float32Array, values, rows).set(columnOf(matrix, feature));
    kernels.binValues(values, rows, heap.put(Float32Array.from(own)), own.length, bins + 2 * feature * rows);
  }

  const mostLeaves = Math.min(growth.leaves, rows + 1);
  const tests = heap.take(Int32Array, 2 * mostLeaves);
  const leaves = heap.take(Float32Array, mostLeaves * classes);
  const gains = heap.put(new Float32Array(columns));
  const grower = kernels.createGrower(
    ...[rows, columns, classes, bins, heap.put(startsOf(cuts)), heap.put(labels), heap.put(weights)],
    ...[growth.depth, mostLeaves, Math.min(growth.drawn, columns), growth.leastWeight, growth.l2],
    ...[tests, leaves, gains],
  );
  kernels.prepareSplits(grower);
  let numbers = 0;
  const trees = Array.from({ length: growth.trees }, (_, tree) => {
    kernels.seedRandom(growth.seed, tree);
    const count = grow(grower);
    numbers += count + ((count + 1) / 2) * classes;
    if (numbers > MOST_NUMBERS)
      throw new OutOfMemoryError("the trees outgrow a model file. Ask for fewer trees or leaves.");
    return {
      nodes: heap.get(Int32Array, tests, count),
      leaves: heap.get(Float32Array, leaves, ((count + 1) / 2) * classes),
    };
  });
  return { ...joinTrees(trees, cuts, classes), gains: heap.get(Float32Array, gains, columns) };
}

// Puts the trees back to back, and drops the cuts that none of them uses.
function joinTrees(trees: Pick<Trees, "nodes" | "leaves">[], cuts: number[][], classes: number): Trees {
  const treeStart = startsOf(trees.map(({ nodes }) => nodes));
  const nodes = new Int32Array(treeStart.at(-1)!);
  const leaves = new Float32Array(((nodes.length + trees.length) / 2) * classes);
  for (const [i, tree] of trees.entries()) {
    nodes.set(tree.nodes, treeStart[i]);
    leaves.set(tree.leaves, ((treeStart[i]! + i) / 2) * classes);
  }
  const starts = startsOf(cuts);
  const places = new Int32Array(starts.at(-1)!).fill(LEAF);
  for (let i = 0; i < nodes.length; i++) if (nodes[i] !== LEAF) places[nodes[i]!] = 0;
  const kept = cuts.map((own, feature) => own.filter((_, i) => places[starts[feature]! + i] !== LEAF));
  for (let i = 0, place = 0; i < places.length; i++) if (places[i] !== LEAF) places[i] = place++;
  for (let i = 0; i < nodes.length; i++) if (nodes[i] !== LEAF) nodes[i] = places[nodes[i]!]!;
  return { cutStart: startsOf(kept), cuts: Float32Array.from(kept.flat()), treeStart, nodes, leaves };
}
