import { checkpoint } from "../arena";
import { Column } from "../column";
import { diameter } from "./diameter";
import { sumPair } from "./lanes";
import { findNeighbours } from "./neighbours";
import { polynomialKernel } from "./polynomial-kernel";
import { TILE, Tiles, buildTiles, measureAll } from "./tiles";

function density(
  axes: Column<f64>, rows: i32, dims: i32, slot: i32, near: Column<i32>, count: i32, eta: f64, degree: i32,
): f64 {
  let sum = f64x2.splat(0);
  for (let i = 0; i + 1 < count; i += 2) {
    sum = f64x2.add(sum, polynomialKernel(axes, rows, dims, slot, near[i], near[i + 1], eta, degree));
  }
  if ((count & 1) == 0) return sumPair(sum);
  const last = near[count - 1];
  return sumPair(sum) + f64x2.extract_lane(polynomialKernel(axes, rows, dims, slot, last, last, eta, degree), 0);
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

// Non-negative floats order as their bits do, and no float's bits are all ones.
const NONE: u32 = u32.MAX_VALUE;

/** The bits of `square` if `other` comes before `slot` by falling rho and rising row, else NONE. */
@inline function ifEarlier(rho: Column<f64>, row: Column<i32>, slot: i32, other: i32, square: f32): u32 {
  let earlier = rho[other] > rho[slot];
  if (rho[other] == rho[slot]) earlier = row[other] < row[slot];
  return reinterpret<u32>(square) | (u32(earlier) - 1);
}

function nearestEarlier(rho: Column<f64>, row: Column<i32>, slot: i32, near: Column<i32>, squares: Column<f32>, count: i32): u32 {
  let least = NONE;
  for (let i = 0; i < count; i++) least = min(least, ifEarlier(rho, row, slot, near[i], squares[i]));
  return least;
}

/** The squared delta of a row that comes before all its neighbours. */
function scanBlock(tiles: Tiles, rho: Column<f64>, slot: i32, rhoMin: f64, all: Column<i32>, squares: Column<f32>): f32 {
  checkpoint();
  measureAll(tiles, slot, squares);
  const least = nearestEarlier(rho, tiles.row, slot, all, squares, tiles.points);
  if (least != NONE) return reinterpret<f32>(least);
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

  const bySlot = Column.take<f64>(rows * dims);
  const all = Column.take<i32>(rows);
  for (let slot = 0; slot < rows; slot++) {
    all[slot] = slot;
    for (let dim = 0; dim < dims; dim++) bySlot[dim * rows + slot] = axes[dim * rows + tiles.row[slot]];
  }
  const rho = Column.take<f64>(rows);
  for (let slot = 0; slot < rows; slot++) {
    if ((slot & 1023) == 0) checkpoint();
    rho[slot] = density(bySlot, rows, dims, slot, near.from(slot * count), count, eta, degree);
  }
  if (!rescale(rho, rows)) return false;

  const squares = Column.take<f32>(tiles.count * TILE);
  const largest = diameter(tiles, squares);
  for (let slot = 0; slot < rows; slot++) {
    const least = nearestEarlier(rho, tiles.row, slot, near.from(slot * count), nearSquares.from(slot * count), count);
    const square = least != NONE ? reinterpret<f32>(least) : scanBlock(tiles, rho, slot, rhoMin, all, squares);
    rhoOut[tiles.row[slot]] = rho[slot];
    deltaOut[tiles.row[slot]] = sqrt(f64(square)) / largest;
  }
  return true;
}
