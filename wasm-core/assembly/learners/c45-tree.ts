// C4.5 (Quinlan 1993): grow a full tree, then prune it by the errors to expect.
import { checkpoint } from "../arena";
import { Column } from "../column";
import { countErrors, counts, expectedErrors, isNoWorse, LEAF, MAX_DEPTH, Node } from "./c45-node";
import { lists, prepareSplits, split } from "./c45-split";
import { classes, columnOf, rows, sorted } from "./sorted-rows";

/** The rows that a branch would gain by taking its parent's place. */
let guests: Column<i32> = changetype<Column<i32>>(0);

/** Returns the subtree's errors on its own rows. One that makes no fewer than a leaf becomes that leaf. */
function grow(node: Node, depth: i32): i32 {
  const leafErrors = countErrors(lists, node.start, node.end);
  if (depth == MAX_DEPTH || !split(node)) return leafErrors;
  const errors = grow(node.left, depth + 1) + grow(node.right, depth + 1);
  if (errors >= leafErrors) node.feature = LEAF;
  return min(errors, leafErrors);
}

/** Puts the rows that go left first, and returns where the others start. Pruning needs only the first list. */
function route(node: Node, list: Column<i32>, start: i32, end: i32): i32 {
  const column = columnOf(node.feature), threshold = node.threshold;
  let middle = start;
  for (let i = start; i < end; i++) {
    const row = list[i];
    list[i] = list[middle];
    list[middle] = row;
    middle += i32(column[row] <= threshold);
  }
  return middle;
}

/** The errors to expect if a pruned subtree also got a stretch of `guests`. Only the leaves that they reach change. */
function errorsWith(node: Node, start: i32, end: i32): f64 {
  if (start == end) return node.errors;
  if (node.feature == LEAF) {
    // Stretches are taken from the last back, so what lies past this one is free.
    memory.copy(guests.address(end), lists.address(node.start), node.size << 2);
    return expectedErrors(guests, start, end + node.size);
  }
  const middle = route(node, guests, start, end);
  return errorsWith(node.right, middle, end) + errorsWith(node.left, start, middle);
}

/** Leaves the best of the subtree, a leaf and its larger branch in its place, and returns the errors to expect. */
function prune(node: Node, start: i32, end: i32, raises: bool): f64 {
  node.start = start;
  node.end = end;
  while (true) {
    const asLeaf = expectedErrors(lists, start, end);
    if (node.feature == LEAF) return (node.errors = asLeaf);
    checkpoint();
    const middle = route(node, lists, start, end);
    const asTree = prune(node.left, start, middle, raises) + prune(node.right, middle, end, raises);
    const larger = node.left.size >= node.right.size ? node.left : node.right;
    const smaller = larger == node.left ? node.right : node.left;
    memory.copy(guests.address(0), lists.address(smaller.start), smaller.size << 2);
    const asBranch = raises ? errorsWith(larger, 0, smaller.size) : Infinity;
    if (isNoWorse(asLeaf, asTree) && isNoWorse(asLeaf, asBranch)) node.feature = LEAF;
    else if (!isNoWorse(asBranch, asTree)) return (node.errors = asTree);
    else {
      node.feature = larger.feature;
      node.threshold = larger.threshold;
      node.left = larger.left;
      node.right = larger.right;
    }
  }
}

export function growC45(minRows: i32, confidence: f64, prunes: bool, raises: bool): Node {
  prepareSplits(sorted, minRows, confidence);
  guests = Column.take<i32>(rows);
  const root = Node.leaf(0, rows);
  grow(root, 0);
  if (prunes) prune(root, 0, rows, raises);
  return root;
}

export function countNodes(node: Node): i32 {
  return node.feature == LEAF ? 1 : 1 + countNodes(node.left) + countNodes(node.right);
}

function write(node: Node, place: i32, start: i32, end: i32, tested: Column<i32>, thresholds: Column<f32>, tallies: Column<i32>): i32 {
  tested[place] = node.feature;
  if (node.feature == LEAF) {
    countErrors(lists, start, end);
    memory.copy(tallies.address(place * classes), counts.address(0), classes << 2);
    return place + 1;
  }
  thresholds[place] = node.threshold;
  const middle = route(node, lists, start, end);
  const next = write(node.left, place + 1, start, middle, tested, thresholds, tallies);
  return write(node.right, next, middle, end, tested, thresholds, tallies);
}

/** Lists the nodes, each before its left and then its right subtree. A leaf has its rows of each class in `tallies`. */
export function writeTree(root: Node, tested: Column<i32>, thresholds: Column<f32>, tallies: Column<i32>): void {
  write(root, 0, 0, rows, tested, thresholds, tallies);
}
