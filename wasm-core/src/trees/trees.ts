/**
 * Binary trees, flat. A tree's nodes are listed level by level, so its k-th test has its children at 2k + 1 and
 * 2k + 2, and there are no links that could form a loop.
 */
export type Trees = {
  /** Feature f owns cuts[cutStart[f]] up to, but without, cuts[cutStart[f + 1]]. */
  cutStart: Uint32Array;
  /** The thresholds that the trees use, ascending within each feature. */
  cuts: Float32Array;
  /** Tree t owns nodes[treeStart[t]] up to, but without, nodes[treeStart[t + 1]]. */
  treeStart: Uint32Array;
  /** A place in `cuts`, above which a row goes right; or LEAF. */
  nodes: Int32Array;
  /** A number for each class, for each leaf in the order of `nodes`. */
  leaves: Float32Array;
};

export const LEAF = -1;

/** Where each list starts once they are joined, and where the last ends. */
export function startsOf(lists: readonly ArrayLike<unknown>[]): Uint32Array {
  const starts = new Uint32Array(lists.length + 1);
  for (const [i, list] of lists.entries()) starts[i + 1] = starts[i]! + list.length;
  return starts;
}
