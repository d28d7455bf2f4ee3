// Sends 128 rows down a tree at once. A set of rows is one vector: row r is bit r >> 4 of byte r & 15.
import { Column } from "../column";

/** A leaf's number must fit a byte. */
export const MOST_LEAVES = 256;

// The rows that reach each test, then those that reach each leaf, then room for padding.
const SETS = memory.data((2 * MOST_LEAVES + 8) * 16, 16);
const LEAF_SETS = SETS + MOST_LEAVES * 16;
const PLANES = memory.data(9 * 16, 16);

/** Lists a tree's tests in `tests`, and in `slots` where each node's set of rows is kept. */
export function planTree(nodes: Column<i32>, count: i32, tests: Column<i32>, slots: Column<u16>): void {
  let tested = 0;
  for (let i = 0; i < count; i++) {
    const cut = nodes[i];
    tests[tested] = cut << 4;
    slots[i] = u16(select(MOST_LEAVES + i - tested, tested, cut < 0) << 4);
    tested += i32(cut >= 0);
  }
}

// Merges the leaves' sets in eights. `planes` gets the rows whose leaf has each of the three low bits in its number.
@inline function fold(count: i32, planes: usize): i32 {
  const none = i32x4.splat(0);
  const end = LEAF_SETS + (usize(count) << 4);
  for (let i: usize = 0; i < 112; i += 16) v128.store(end + i, none);
  let ones = none, twos = none, fours = none;
  let merged = LEAF_SETS;
  for (let at = LEAF_SETS; at < end; at += 128, merged += 16) {
    const b = v128.load(at, 16), d = v128.load(at, 48), f = v128.load(at, 80), h = v128.load(at, 112);
    const cd = v128.or(v128.load(at, 32), d), gh = v128.or(v128.load(at, 96), h);
    const upper = v128.or(v128.or(v128.load(at, 64), f), gh);
    ones = v128.or(ones, v128.or(v128.or(b, d), v128.or(f, h)));
    twos = v128.or(twos, v128.or(cd, gh));
    fours = v128.or(fours, upper);
    v128.store(merged, v128.or(v128.or(v128.or(v128.load(at), b), cd), upper));
  }
  v128.store(planes, ones);
  v128.store(planes, twos, 16);
  v128.store(planes, fours, 32);
  return (count + 7) >> 3;
}

@inline function swapBits(from: usize, to: usize, plane: usize, distance: i32, mask: v128): void {
  const low = plane << 4, high = (plane + distance) << 4;
  const a = v128.load(from + low), b = v128.load(from + high);
  const differing = v128.and(v128.xor(i16x8.shr_u(a, distance), b), mask);
  v128.store(to + low, v128.xor(a, i16x8.shl(differing, distance)));
  v128.store(to + high, v128.xor(b, differing));
}

// Eight planes of bits become a byte for each row.
@inline function transpose(out: usize): void {
  const fours = i8x16.splat(0x0f), twos = i8x16.splat(0x33), ones = i8x16.splat(0x55);
  swapBits(PLANES, out, 0, 4, fours); swapBits(PLANES, out, 1, 4, fours);
  swapBits(PLANES, out, 2, 4, fours); swapBits(PLANES, out, 3, 4, fours);
  swapBits(out, out, 0, 2, twos); swapBits(out, out, 1, 2, twos);
  swapBits(out, out, 4, 2, twos); swapBits(out, out, 5, 2, twos);
  swapBits(out, out, 0, 1, ones); swapBits(out, out, 2, 1, ones);
  swapBits(out, out, 4, 1, ones); swapBits(out, out, 6, 1, ones);
}

/** Writes each row's leaf to `reached`. `above` holds the set of rows above each cut. */
export function findLeaves(tests: Column<i32>, slots: Column<u16>, count: i32, above: usize, reached: Column<u8>): void {
  v128.store(SETS + slots[0], i32x4.splat(-1));
  for (let k = 0; k < count; k++) {
    const here = v128.load(usize(k) << 4, SETS);
    const right = v128.and(here, v128.load(above + tests[k]));
    const children = slots.address(2 * k);
    v128.store(usize(load<u16>(children, 2)), v128.xor(here, right), SETS);
    v128.store(usize(load<u16>(children, 4)), right, SETS);
  }
  const left = fold(fold(count + 1, PLANES), PLANES + 48);
  if (left > 1) {
    fold(left, PLANES + 96);
  } else {
    v128.store(PLANES + 96, i32x4.splat(0));
    v128.store(PLANES + 112, i32x4.splat(0));
  }
  transpose(reached.address(0));
}
