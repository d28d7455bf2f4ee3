// A heap would branch unpredictably on every point. Instead, take all points within a guessed radius, and then
// narrow the radius by counting: both are straight SIMD.
import { checkpoint } from "../arena";
import { Column } from "../column";
import { pack } from "./lanes";
import { TILE, Tiles, measureBoxes, measureTile } from "./tiles";

// The next point's squared radius is first taken to be this much wider than the last one's.
const MARGIN: f32 = 1.6;
// In many dimensions a small excess in the radius takes in many tiles. So the tiles within this share of the guess are
// asked first, and their points bound the search of the rest.
const FIRST_SHARE: f32 = 0.15;
// After this many interpolations, halve the range of floats instead, which must end.
const INTERPOLATIONS = 10;

const measured = changetype<Column<f32>>(memory.data(TILE * 4, 16));
let boxSquares = changetype<Column<f32>>(0);
let nearTiles = changetype<Column<i32>>(0);
let foundSquares = changetype<Column<f32>>(0);
let foundSlots = changetype<Column<i32>>(0);

/** Lists the tiles whose box is farther than `beyond`, and within `within`. */
function listTiles(count: i32, beyond: f32, within: f32, out: Column<i32>): i32 {
  const squares = boxSquares, low = f32x4.splat(beyond), high = f32x4.splat(within), four = i32x4.splat(4);
  let listed = 0;
  for (let tile = 0, ids = i32x4(0, 1, 2, 3); tile < count; tile += 4, ids = i32x4.add(ids, four)) {
    const values = squares.lanes(tile);
    const mask = i32x4.bitmask(v128.and(f32x4.lt(low, values), f32x4.le(values, high)));
    out.setLanes(listed, pack(ids, mask));
    listed += popcnt(mask);
  }
  return listed;
}

@inline function leastOfTile(): v128 {
  const first = f32x4.pmin(f32x4.pmin(measured.lanes(0), measured.lanes(4)), f32x4.pmin(measured.lanes(8), measured.lanes(12)));
  const second = f32x4.pmin(f32x4.pmin(measured.lanes(16), measured.lanes(20)), f32x4.pmin(measured.lanes(24), measured.lanes(28)));
  return f32x4.pmin(first, second);
}

/** Adds to the `count` found points the others within `radius`, from the tiles between `beyond` and `within`. */
function collect(tiles: Tiles, slot: i32, beyond: f32, within: f32, radius: f32, count: i32): i32 {
  const point = tiles.point(slot), near = nearTiles, squares = foundSquares, slots = foundSlots;
  const limit = f32x4.splat(radius), four = i32x4.splat(4);
  const nearCount = listTiles(tiles.count, beyond, within, near);
  for (let i = 0; i < nearCount; i++) {
    const tile = near[i];
    measureTile(tiles, point, tile, measured);
    if (beyond >= 0 && !v128.any_true(f32x4.le(leastOfTile(), limit))) continue;
    if (tile == slot / TILE) measured[slot % TILE] = f32.POSITIVE_INFINITY;
    let ids = i32x4.add(i32x4.splat(tile * TILE), i32x4(0, 1, 2, 3));
    for (let lane = 0; lane < TILE; lane += 4, ids = i32x4.add(ids, four)) {
      const values = measured.lanes(lane);
      const mask = i32x4.bitmask(f32x4.le(values, limit));
      squares.setLanes(count, pack(values, mask));
      slots.setLanes(count, pack(ids, mask));
      count += popcnt(mask);
    }
  }
  const end = f32x4.splat(f32.POSITIVE_INFINITY);
  squares.setLanes(count, end);
  squares.setLanes(count + 4, end);
  return count;
}

@inline function countWithin(keys: Column<f32>, count: i32, radius: f32): i32 {
  const limit = f32x4.splat(radius);
  let sum = i32x4.splat(0);
  for (let i = 0; i < count; i += 8) {
    sum = i32x4.sub(sum, i32x4.add(f32x4.le(keys.lanes(i), limit), f32x4.le(keys.lanes(i + 4), limit)));
  }
  sum = i32x4.add(sum, v128.shuffle<i32>(sum, sum, 2, 3, 0, 1));
  return i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1);
}

/** A limit that exactly `wanted` keys are within or, where keys tie, the least that more are. All are within `high`. */
function narrow(keys: Column<f32>, count: i32, wanted: i32, high: f32): f32 {
  let low: f32 = 0;
  let lowBits = -1;
  let lowCount = 0, highCount = count;
  for (let round = 0; highCount > wanted && reinterpret<i32>(high) - lowBits > 1; round++) {
    const highBits = reinterpret<i32>(high);
    const guess = low + (high - low) * (f32(wanted - lowCount) / f32(highCount - lowCount));
    const bits = round < INTERPOLATIONS ? reinterpret<i32>(guess) : lowBits + ((highBits - lowBits) >> 1);
    const limit = reinterpret<f32>(bits);
    const within = countWithin(keys, count, limit);
    // Integer selects compile without a branch.
    const enough = within >= wanted;
    high = reinterpret<f32>(select(bits, highBits, enough));
    highCount = select(within, highCount, enough);
    low = reinterpret<f32>(select(reinterpret<i32>(low), bits, enough));
    lowBits = select(lowBits, bits, enough);
    lowCount = select(lowCount, within, enough);
  }
  return high;
}

/** Copies out the found points whose key is within `limit`, and returns their number. */
function keep(keys: Column<f32>, count: i32, limit: f32, slots: Column<i32>, squares: Column<f32>, wanted: i32): i32 {
  const fromSlots = foundSlots, fromSquares = foundSquares;
  const lanes = f32x4.splat(limit);
  let kept = 0;
  for (let i = 0; i < count && kept <= wanted; i += 4) {
    const mask = i32x4.bitmask(f32x4.le(keys.lanes(i), lanes));
    slots.setLanes(kept, pack(fromSlots.lanes(i), mask));
    squares.setLanes(kept, pack(fromSquares.lanes(i), mask));
    kept += popcnt(mask);
  }
  return kept;
}

/** Finds one point's neighbours, and returns a squared radius that holds them. */
function search(
  tiles: Tiles, slot: i32, wanted: i32, radius: f32, slots: Column<i32>, squares: Column<f32>, ties: Column<f32>,
): f32 {
  measureBoxes(tiles, tiles.point(slot), boxSquares);
  const share: f32 = tiles.dims > 3 ? FIRST_SHARE : 1;
  let count = collect(tiles, slot, -1, radius * share, radius, 0);
  for (let growth: f32 = 1.5; count < wanted; growth *= growth) {
    radius = min(max(radius, 1e-12) * growth, f32.MAX_VALUE);
    count = collect(tiles, slot, -1, radius * share, radius, 0);
  }
  const searched = radius * share;
  radius = narrow(foundSquares, count, wanted, radius);
  if (radius > searched) {
    count = keep(foundSquares, count, radius, foundSlots, foundSquares, count);
    count = collect(tiles, slot, searched, radius, radius, count);
    radius = narrow(foundSquares, count, wanted, radius);
  }
  if (keep(foundSquares, count, radius, slots, squares, wanted) == wanted) return radius;

  // Of the points on the rim, the lowest rows are taken.
  for (let i = 0; i < count + 8; i++) {
    const square = foundSquares[i];
    ties[i] = square < radius ? 0 : square == radius ? f32(tiles.row[foundSlots[i]] + 1) : f32.POSITIVE_INFINITY;
  }
  const last = narrow(ties, count, wanted, f32(tiles.points));
  keep(ties, count, last, slots, squares, wanted);
  return radius;
}

/** Writes, for each slot, the slots of its `wanted` nearest points and their squared distances, in no order. */
export function findNeighbours(tiles: Tiles, wanted: i32, slots: Column<i32>, squares: Column<f32>): void {
  boxSquares = Column.take<f32>(tiles.count);
  nearTiles = Column.take<i32>(tiles.count);
  foundSquares = Column.take<f32>(tiles.points);
  foundSlots = Column.take<i32>(tiles.points);
  const ties = Column.take<f32>(tiles.points);
  let radius: f32 = 1;
  for (let slot = 0; slot < tiles.points; slot++) {
    if ((slot & 255) == 0) checkpoint();
    const guess = min(radius * MARGIN, f32.MAX_VALUE);
    radius = search(tiles, slot, wanted, guess, slots.from(slot * wanted), squares.from(slot * wanted), ties);
  }
}
