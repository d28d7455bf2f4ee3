import { checkpoint } from "../arena";
import { Column } from "../column";
import { findSplit } from "./find-split";
import { Grower } from "./grower";

// Moves the rows that go left to the front and returns their number. Rows keep their order, so reads stay ascending.
function partition(rows: Column<i32>, count: i32, bins: Column<u16>, last: u32, spare: Column<i32>): i32 {
  let left = rows.address(0), right = spare.address(0);
  for (let at = left, end = rows.address(count); at < end; at += 4) {
    const row = load<i32>(at);
    const step = usize(u32(bins[row]) > last) << 2;
    store<i32>(left, row);
    store<i32>(right, row);
    left += step ^ 4;
    right += step;
  }
  memory.copy(left, spare.address(0), right - spare.address(0));
  return i32((left - rows.address(0)) >> 2);
}

@inline function open(g: Grower, index: i32, depth: i32, start: i32, end: i32, otherStart: i32, otherEnd: i32): void {
  const node = g.node(index);
  node.start = start; node.end = end; node.otherStart = otherStart; node.otherEnd = otherEnd;
  node.depth = depth; node.gain = 0; node.child = 0;
}

function split(g: Grower, index: i32, child: i32): void {
  const node = g.node(index), bins = g.bins.from(node.feature * g.rows);
  const middle = node.start + partition(g.sampled.from(node.start), node.end - node.start, bins, node.bin, g.spare);
  let otherMiddle = node.otherStart;
  if (node.otherEnd > otherMiddle) otherMiddle += partition(g.others.from(otherMiddle), node.otherEnd - otherMiddle, bins, node.bin, g.spare);
  open(g, child, node.depth + 1, node.start, middle, node.otherStart, otherMiddle);
  open(g, child + 1, node.depth + 1, middle, node.end, otherMiddle, node.otherEnd);
  node.child = child;
  g.gains[node.feature] += node.gain;
}

// The leaves that can be split wait in `order`, as a heap with the largest gain on top.
function enqueue(g: Grower, waiting: i32, index: i32): i32 {
  findSplit(g, g.node(index));
  const gain = g.node(index).gain, heap = g.order;
  if (gain <= 0) return waiting;
  let at = waiting;
  for (; at > 0 && g.node(heap[(at - 1) >> 1]).gain < gain; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = index;
  return waiting + 1;
}

function dequeue(g: Grower, remaining: i32): i32 {
  const heap = g.order, top = heap[0], last = heap[remaining];
  let at = 0;
  for (let next = 1; next < remaining; at = next, next = 2 * next + 1) {
    if (next + 1 < remaining && g.node(heap[next + 1]).gain > g.node(heap[next]).gain) next++;
    if (g.node(heap[next]).gain <= g.node(last).gain) break;
    heap[at] = heap[next];
  }
  heap[at] = last;
  return top;
}

/** Grows a tree on the sampled rows, best split first. Fills in `order` and `tests`, and returns their length. */
export function growTree(g: Grower): i32 {
  open(g, 0, 0, 0, g.sampledCount, 0, g.otherCount);
  let count = 1;
  for (let waiting = enqueue(g, 0, 0); waiting > 0; ) {
    if ((count & 63) == 1) checkpoint();
    split(g, dequeue(g, --waiting), count);
    count += 2;
    if (count + 1 >= 2 * g.mostLeaves) break;
    waiting = enqueue(g, enqueue(g, waiting, count - 2), count - 1);
  }
  g.order[0] = 0;
  for (let i = 0, listed = 1; i < count; i++) {
    const node = g.node(g.order[i]);
    g.tests[i] = node.child == 0 ? -1 : g.cutStart[node.feature] + node.bin;
    if (node.child == 0) continue;
    g.order[listed++] = node.child;
    g.order[listed++] = node.child + 1;
  }
  return count;
}
