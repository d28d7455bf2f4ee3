// PART (Frank and Witten 1998): each rule is the largest leaf of a C4.5 tree that is only grown as far as needed.
import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { expectedErrors, isNoWorse, MAX_DEPTH, Node } from "./c45-node";
import { entropyOf, lists, prepareSplits, split } from "./c45-split";
import { Rule, testOf } from "./rule";
import { features, rows, sorted } from "./sorted-rows";

/** The rows that no rule covers yet are the first `remaining` of each sorted list. */
let remaining = 0;
let covered: Column<u8> = changetype<Column<u8>>(0);
/** The conditions that lead to the node at hand, and to the largest leaf so far. */
let path: Rule = changetype<Rule>(0);
let best: Rule = changetype<Rule>(0);
let bestStart = 0;
let bestEnd = 0;

export function startPart(minRows: i32, confidence: f64): void {
  prepareSplits(Column.take<i32>(rows * features), minRows, confidence);
  remaining = rows;
  covered = Column.zeroed<u8>(rows);
  path = Rule.empty(MAX_DEPTH);
  best = Rule.empty(MAX_DEPTH);
}

function expandChild(parent: Node, child: Node): bool {
  path.add(testOf(parent.feature, child == parent.right), parent.threshold);
  const isLeaf = expand(child);
  path.size--;
  return isLeaf;
}

/** Expands the purer side first, and stops at the first subtree that pruning keeps. True if the node ends as a leaf. */
function expand(node: Node): bool {
  if (path.size < MAX_DEPTH && split(node)) {
    const left = node.left, right = node.right;
    const leftFirst = entropyOf(left) <= entropyOf(right) + 1e-9;
    if (!expandChild(node, leftFirst ? left : right) || !expandChild(node, leftFirst ? right : left)) return false;
    const asTree = expectedErrors(lists, left.start, left.end) + expectedErrors(lists, right.start, right.end);
    if (!isNoWorse(expectedErrors(lists, node.start, node.end), asTree)) return false;
  }
  // A leaf is larger than those that it replaces, so the best is never one that pruning has removed.
  if (node.size > bestEnd - bestStart) {
    best.copy(path, path.size);
    bestStart = node.start;
    bestEnd = node.end;
  }
  return true;
}

function dropCovered(list: Column<i32>, size: i32): void {
  const isCovered = covered;
  for (let i = 0, kept = 0; i < size; i++) {
    const row = list[i];
    list[kept] = row;
    kept += 1 - i32(isCovered[row]);
  }
}

/** The next rule, which lasts until the next call. The last has no condition. */
export function nextPartRule(): Rule {
  checkpoint();
  const position = mark();
  for (let feature = 0; feature < features; feature++)
    memory.copy(lists.address(feature * rows), sorted.address(feature * rows), remaining << 2);
  bestStart = bestEnd = 0;
  expand(Node.leaf(0, remaining));
  for (let i = bestStart; i < bestEnd; i++) covered[lists[i]] = 1;
  for (let feature = 0; feature < features; feature++) dropCovered(sorted.from(feature * rows), remaining);
  remaining -= bestEnd - bestStart;
  release(position);
  return best;
}
