// What C4.5 and PART know of a node: its rows, its test and the errors to expect of it.
import { take } from "../arena";
import { Column } from "../column";
import { classes, labels } from "./sorted-rows";

export const LEAF = -1;
/** Keeps recursion within the stack. Only a table made for it, such as stripes along one feature, gets here. */
export const MAX_DEPTH = 1000;

@final @unmanaged
export class Node {
  /** The node's rows are this stretch of a list. */
  start: i32;
  end: i32;
  feature: i32;
  threshold: f32;
  left: Node;
  right: Node;
  /** What pruning expects of the subtree. */
  errors: f64;

  static leaf(start: i32, end: i32): Node {
    const node = changetype<Node>(take(1, offsetof<Node>()));
    node.start = start;
    node.end = end;
    node.feature = LEAF;
    return node;
  }

  @inline get size(): i32 {
    return this.end - this.start;
  }
}

/** The rows of each class, as `countErrors` last found them. */
export let counts: Column<i32> = changetype<Column<i32>>(0);
let confidence: f64 = 0;
let deviations: f64 = 0;

export function prepareEstimates(level: f64): void {
  counts = Column.take<i32>(classes);
  confidence = level;
  // The normal quantile, by Abramowitz and Stegun's formula 26.2.23.
  const t = Math.sqrt(-2 * Math.log(level));
  deviations = max(0, t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))));
}

/** How many of these rows are not of their commonest class. */
export function countErrors(list: Column<i32>, start: i32, end: i32): i32 {
  memory.fill(counts.address(0), 0, classes << 2);
  for (let i = start; i < end; i++) counts[labels[list[i]]] += 1;
  let most = 0;
  for (let label = 0; label < classes; label++) most = max(most, counts[label]);
  return end - start - most;
}

/** The errors to expect of a leaf with these rows: the upper confidence limit of those that it makes on them. */
export function expectedErrors(list: Column<i32>, start: i32, end: i32): f64 {
  const size = f64(end - start);
  if (size == 0) return 0;
  const errors = f64(countErrors(list, start, end));
  if (errors == 0) return size * (1 - Math.pow(confidence, 1 / size));
  // Wilson's limit, with a continuity correction.
  const seen = errors + 0.5;
  const square = deviations * deviations;
  return (size * (seen + square / 2 + deviations * Math.sqrt(seen * (1 - seen / size) + square / 4))) / (size + square);
}

/** C4.5 takes the simpler tree even where it expects a tenth of an error more. */
@inline export function isNoWorse(simplerErrors: f64, errors: f64): bool {
  return simplerErrors <= errors + 0.1;
}
