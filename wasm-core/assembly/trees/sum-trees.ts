import { checkpoint, take } from "../arena";
import { Column } from "../column";
import { findLeaves, MOST_LEAVES, planTree } from "./find-leaves";
import { rankValues } from "./rank";

const BLOCK = 128;
// So many trees' leaves stay in the first-level cache while a block's rows visit them.
const BATCH = 16;
const PLACES = memory.data(BLOCK * 4, 16);
const WALKING = memory.data(BLOCK);
const RANKS = memory.data(BLOCK * 4, 16);

// Fills `above` with the set of rows above each of one feature's cuts. `byRank` comes and goes all zero.
function markAbove(values: Column<f32>, rows: i32, cuts: Column<f32>, count: i32, byRank: usize, above: usize): void {
  const ranks = changetype<Column<u32>>(RANKS);
  rankValues<u32>(values, rows, cuts, count, ranks);
  for (let row = 0; row < rows; row++) {
    const at = byRank + (usize(ranks[row]) << 4) + (row & 15);
    store<u8>(at, load<u8>(at) | u8(i32(1) << (row >> 4)));
  }
  let set = i32x4.splat(0);
  for (let at = usize(count) << 4; at > 0; at -= 16) {
    set = v128.or(set, v128.load(byRank + at));
    v128.store(byRank + at, i32x4.splat(0));
    v128.store(above + at - 16, set);
  }
}

@inline function plusLeaf(sum: v128, leaves: usize, leaf: u8, leafBytes: usize): v128 {
  return f32x4.add(sum, v128.load(leaves + usize(leaf) * leafBytes));
}

// Adds four classes of a batch's leaves to `sums`, which holds a vector for each row.
function addBatch(reached: usize, leaves: Column<usize>, trees: i32, firstByte: usize, leafBytes: usize, rows: i32, sums: usize): void {
  for (let row = 0; row < rows; row += 4, sums += 64) {
    let a = v128.load(sums), b = v128.load(sums, 16), c = v128.load(sums, 32), d = v128.load(sums, 48);
    for (let tree = 0, at = reached + row; tree < trees; tree++, at += BLOCK) {
      const start = leaves[tree] + firstByte;
      a = plusLeaf(a, start, load<u8>(at), leafBytes);
      b = plusLeaf(b, start, load<u8>(at, 1), leafBytes);
      c = plusLeaf(c, start, load<u8>(at, 2), leafBytes);
      d = plusLeaf(d, start, load<u8>(at, 3), leafBytes);
    }
    v128.store(sums, a); v128.store(sums, b, 16); v128.store(sums, c, 32); v128.store(sums, d, 48);
  }
}

// A large tree is walked, all rows a level at a time, so that no step waits for the one before.
// `links` holds each test's left child and each leaf's number.
function addWalked(nodes: Column<i32>, links: Column<i32>, leaves: Column<f32>, classes: i32, above: usize, rows: i32, sums: Column<f32>): void {
  const places = changetype<Column<i32>>(PLACES), walking = changetype<Column<u8>>(WALKING);
  for (let row = 0; row < rows; row++) { places[row] = 0; walking[row] = u8(row); }
  for (let count = rows, left = 0; count > 0; count = left, left = 0) {
    for (let i = 0; i < count; i++) {
      const row = i32(walking[i]), node = places[row];
      const next = links[node] + ((i32(load<u8>(above + (usize(nodes[node]) << 4) + (row & 15))) >> (row >> 4)) & 1);
      places[row] = next;
      walking[left] = u8(row);
      left += i32(nodes[next] >= 0);
    }
  }
  for (let k = 0; k < classes; k += 4)
    for (let row = 0, at = k * BLOCK; row < rows; row++, at += 4)
      sums.setLanes(at, f32x4.add(sums.lanes(at), leaves.lanes(links[places[row]] * classes + k)));
}

function linkNodes(nodes: Column<i32>, count: i32, links: Column<i32>): void {
  for (let i = 0, tested = 0; i < count; i++) links[i] = nodes[i] < 0 ? i - tested : 2 * tested++ + 1;
}

function copyOut(sums: Column<f32>, rows: i32, classes: i32, out: Column<f32>): void {
  for (let k = 0; k < classes; k++)
    for (let row = 0; row < rows; row++) out[row * classes + k] = sums[(k & ~3) * BLOCK + row * 4 + (k & 3)];
}

/** Sets `out` to the sum, for each row and class, of the leaves that the row reaches. */
export function sumTrees(
  values: Column<f32>, rows: i32, features: i32,
  cutStart: Column<i32>, cuts: Column<f32>, treeStart: Column<i32>, trees: i32, nodes: Column<i32>,
  leaves: Column<f32>, classes: i32, out: Column<f32>,
): void {
  const plan = Column.take<i32>(treeStart[trees]);
  const slots = Column.take<u16>(treeStart[trees]);
  for (let tree = 0; tree < trees; tree++) {
    const start = treeStart[tree], count = treeStart[tree + 1] - start;
    if (count < 2 * MOST_LEAVES) planTree(nodes.from(start), count, plan.from(start), slots.from(start));
    else linkNodes(nodes.from(start), count, plan.from(start));
  }
  const above = take(cutStart[features], 16);
  let mostCuts = 0;
  for (let feature = 0; feature < features; feature++) mostCuts = max(mostCuts, cutStart[feature + 1] - cutStart[feature]);
  const byRank = Column.zeroed<u32>(4 * (mostCuts + 1)).address(0);
  const reached = Column.take<u8>(BATCH * BLOCK);
  const batchLeaves = Column.take<usize>(BATCH);
  const sumCount = ((classes + 3) & ~3) * BLOCK;
  const sums = Column.take<f32>(sumCount);

  for (let first = 0; first < rows; first += BLOCK) {
    if ((first & (8 * BLOCK - 1)) == 0) checkpoint();
    const block = min(BLOCK, rows - first);
    for (let feature = 0; feature < features; feature++) {
      const start = cutStart[feature], count = cutStart[feature + 1] - start;
      if (count > 0) markAbove(values.from(feature * rows + first), block, cuts.from(start), count, byRank, above + (usize(start) << 4));
    }
    memory.fill(sums.address(0), 0, usize(sumCount) << 2);
    for (let tree = 0, batched = 0; tree < trees; tree++) {
      const start = treeStart[tree], count = treeStart[tree + 1] - start;
      const own = leaves.from(((start + tree) >> 1) * classes);
      if (count < 2 * MOST_LEAVES) {
        findLeaves(plan.from(start), slots.from(start), count >> 1, above, reached.from(batched * BLOCK));
        batchLeaves[batched++] = own.address(0);
      } else {
        addWalked(nodes.from(start), plan.from(start), own, classes, above, block, sums);
      }
      if (batched < BATCH && tree + 1 < trees) continue;
      for (let k = 0; k < classes; k += 4)
        addBatch(reached.address(0), batchLeaves, batched, k * 4, classes * 4, block, sums.address(k * BLOCK));
      batched = 0;
    }
    copyOut(sums, block, classes, out.from(first * classes));
  }
}
