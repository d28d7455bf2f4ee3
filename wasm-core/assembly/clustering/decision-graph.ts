import { checkpoint } from "../arena";
import { Column } from "../column";
import { diameter } from "./diameter";
import { gatherPair, splatOf, sumPair } from "./lanes";
import { findNeighbours } from "./neighbours";
import { polynomialKernel } from "./polynomial-kernel";
import { TILE, Tiles, buildTiles, measureAll } from "./tiles";

function density(
  axes: Column<f64>, rows: i32, dims: i32, slot: i32, near: Column<i32>, count: i32, eta: f64, degree: i32, values: Column<f64>,
): f64 {
  polynomialKernel(axes, rows, dims, slot, near, count, eta, degree, values);
  values[count] = 0;
  let sum = f64x2.splat(0);
  for (let i = 0; i < count; i += 2) sum = f64x2.add(sum, values.lanes(i));
  return sumPair(sum);
}

/** Rescales to 0..1, and returns false if the kernel overflowed. */
function rescale(rho: Column<f64>, rows: i32): bool {
  let low = rho[0], high = rho[0];
  for (let i = 1; i < rows; i++) {
    low = min(low, rho[i]);
    high = max(high, rho[i]);
  }
  for (let i = 0; i < rows; i++) rho[i] = high > low ? (rho[i] - low) / (high - low) : 1;
  return isFinite(high - low);
}

/** The least of `squares` among the rows that come before `slot` by falling rho and rising row, or infinity. */
function nearestEarlier(rho: Column<f64>, row: Column<i32>, slot: i32, near: Column<i32>, squares: Column<f32>, count: i32): f32 {
  const own = splatOf(rho, slot), none = f32x4.splat(f32.POSITIVE_INFINITY);
  let lanes = none;
  let tied = f64x2.splat(0);
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const at = near.address(i);
    const low = gatherPair(rho, load<i32>(at), load<i32>(at, 4)), high = gatherPair(rho, load<i32>(at, 8), load<i32>(at, 12));
    const earlier = v128.shuffle<i32>(f64x2.gt(low, own), f64x2.gt(high, own), 0, 2, 4, 6);
    lanes = f32x4.pmin(lanes, v128.bitselect(squares.lanes(i), none, earlier));
    tied = v128.or(tied, v128.or(f64x2.eq(low, own), f64x2.eq(high, own)));
  }
  for (i = v128.any_true(tied) ? 0 : i; i < count; i++) {
    const other = near[i];
    const earlier = rho[other] == rho[slot] ? row[other] < row[slot] : rho[other] > rho[slot];
    lanes = f32x4.pmin(lanes, v128.bitselect(v128.load32_splat(squares.address(i)), none, i32x4.splat(-i32(earlier))));
  }
  lanes = f32x4.pmin(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(lanes, v128.shuffle<f32>(lanes, lanes, 1, 0, 3, 2)), 0);
}

/** The squared delta of a row that comes before all its neighbours. */
function scanBlock(tiles: Tiles, rho: Column<f64>, slot: i32, rhoMin: f64, all: Column<i32>, squares: Column<f32>): f32 {
  checkpoint();
  measureAll(tiles, slot, squares);
  // Compared with itself, the row would count as a tie.
  all[slot] = slot == 0 ? 1 : 0;
  squares[slot] = squares[all[slot]];
  const least = nearestEarlier(rho, tiles.row, slot, all, squares, tiles.points);
  all[slot] = slot;
  squares[slot] = 0;
  if (isFinite(least)) return least;
  let most: f32 = 0;
  for (let other = 0; other < tiles.points; other++) if (rho[other] > rhoMin) most = max(most, squares[other]);
  return most;
}

/**
 * Writes rho and delta for each row of a block, from its principal `axes` and its `white` ones, both by column.
 * Returns false if the kernel overflowed.
 */
export function decisionGraph(
  axes: Column<f64>, dims: i32, white: Column<f64>, whiteDims: i32, rows: i32,
  count: i32, eta: f64, degree: i32, rhoMin: f64, rhoOut: Column<f64>, deltaOut: Column<f64>,
): bool {
  const tiles = buildTiles(white, rows, whiteDims);
  const near = Column.take<i32>(rows * count);
  const nearSquares = Column.take<f32>(rows * count);
  findNeighbours(tiles, count, near, nearSquares);
  near.setLanes(rows * count, i32x4.splat(0));

  const bySlot = Column.take<f64>(rows * dims);
  const all = Column.take<i32>(rows);
  for (let slot = 0; slot < rows; slot++) {
    all[slot] = slot;
    for (let dim = 0; dim < dims; dim++) bySlot[dim * rows + slot] = axes[dim * rows + tiles.row[slot]];
  }
  const rho = Column.take<f64>(rows);
  const values = Column.take<f64>(count + 1);
  for (let slot = 0; slot < rows; slot++) {
    if ((slot & 1023) == 0) checkpoint();
    rho[slot] = density(bySlot, rows, dims, slot, near.from(slot * count), count, eta, degree, values);
  }
  if (!rescale(rho, rows)) return false;

  const squares = Column.take<f32>(tiles.count * TILE);
  const largest = diameter(tiles, squares);
  for (let slot = 0; slot < rows; slot++) {
    const least = nearestEarlier(rho, tiles.row, slot, near.from(slot * count), nearSquares.from(slot * count), count);
    const square = isFinite(least) ? least : scanBlock(tiles, rho, slot, rhoMin, all, squares);
    rhoOut[tiles.row[slot]] = rho[slot];
    deltaOut[tiles.row[slot]] = sqrt(f64(square)) / largest;
  }
  return true;
}
