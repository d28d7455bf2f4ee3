import type { Core } from "../core.ts";
import type { TrainingSet } from "../matrix.ts";
import { runOnSortedSet } from "./kernels.ts";

export interface C45Settings {
  minRows: number;
  confidence: number;
}

/** A tree's nodes, each before its left and then its right subtree. */
export interface ListedTree {
  /** Negative for a leaf. */
  features: Int32Array;
  thresholds: Float32Array;
  /** A leaf's rows of each class: `[node * classes + class]`. */
  counts: Int32Array;
}

export function growC45(
  core: Core,
  set: TrainingSet,
  { minRows, confidence, prune, raise }: C45Settings & { prune: number; raise: number },
): ListedTree {
  return runOnSortedSet(core, "growC45", set, (kernels, heap) => {
    const root = kernels.growC45(minRows, confidence, prune, raise);
    const nodes = kernels.countNodes(root);
    const features = heap.take(Int32Array, nodes);
    const thresholds = heap.take(Float32Array, nodes);
    const counts = heap.take(Int32Array, nodes * set.classes);
    kernels.writeTree(root, features, thresholds, counts);
    return {
      features: heap.get(Int32Array, features, nodes),
      thresholds: heap.get(Float32Array, thresholds, nodes),
      counts: heap.get(Int32Array, counts, nodes * set.classes),
    };
  });
}
