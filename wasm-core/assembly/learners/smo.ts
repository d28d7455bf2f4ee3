// A support vector machine for two classes. Each round optimises a working set of the rows that are furthest from
// optimal (Joachims 1999), so the whole table is visited once for many steps.
import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { gatherRows } from "./blocks";
import { optimiseRows, prepareSteps, WORKING_ROWS } from "./smo-steps";
import { dimensions } from "./svm-kernel";

let weights: Column<f64> = changetype<Column<f64>>(0);
let residuals: Column<f32> = changetype<Column<f32>>(0);
/** 0 where a row's weight can rise (or fall), and minus infinity where it cannot. */
let risingBars: Column<f32> = changetype<Column<f32>>(0);
let fallingBars: Column<f32> = changetype<Column<f32>>(0);
let picked: Column<i32> = changetype<Column<i32>>(0);
let pickedCount = 0;
let isPicked: Column<bool> = changetype<Column<bool>>(0);
let topRows: Column<i32> = changetype<Column<i32>>(0);
let topKeys: Column<f32> = changetype<Column<f32>>(0);

function setBars(row: i32, ceiling: f64, cost: f64): void {
  risingBars[row] = weights[row] < ceiling ? 0 : -Infinity;
  fallingBars[row] = weights[row] > ceiling - cost ? 0 : -Infinity;
}

/** Puts a row in the place of the least in a heap. */
function replaceLeast(row: i32, key: f32, size: i32): void {
  let place = 0;
  for (let child = 1; child < size; child = 2 * place + 1) {
    child += i32(child + 1 < size) & i32(topKeys[child + 1] < topKeys[child]);
    if (topKeys[child] >= key) break;
    topKeys[place] = topKeys[child];
    topRows[place] = topRows[child];
    place = child;
  }
  topKeys[place] = key;
  topRows[place] = row;
}

/** Picks the unbarred rows with the largest residuals times `sign`, and returns the largest. */
function pickExtremes(bars: Column<f32>, sign: f32, rows: i32, wanted: i32): f32 {
  const residualOf = residuals, signs = f32x4.splat(sign);
  for (let i = 0; i < wanted; i++) topKeys[i] = -Infinity;
  let least = f32x4.splat(-Infinity);
  for (let start = 0; start < rows; start += 4) {
    const keys = f32x4.add(f32x4.mul(residualOf.lanes(start), signs), bars.lanes(start));
    if (!v128.any_true(f32x4.gt(keys, least))) continue;
    for (let row = start; row < min(start + 4, rows); row++) {
      const key = residualOf[row] * sign + bars[row];
      if (key > topKeys[0]) replaceLeast(row, key, wanted);
    }
    least = f32x4.splat(topKeys[0]);
  }
  let largest: f32 = -Infinity;
  for (let i = 0; i < wanted; i++) {
    largest = max(largest, topKeys[i]);
    if (topKeys[i] == -Infinity || isPicked[topRows[i]]) continue;
    isPicked[topRows[i]] = true;
    picked[pickedCount++] = topRows[i];
  }
  return largest;
}

@inline function isFree(row: i32): bool {
  return risingBars[row] + fallingBars[row] == 0;
}

/** Keeps the latest rows that lie between their bounds: without them, rounds would undo each other's work. */
function keepFreeRows(): void {
  let surplus = -WORKING_ROWS / 2, kept = 0;
  for (let i = 0; i < pickedCount; i++) surplus += i32(isFree(picked[i]));
  for (let i = 0; i < pickedCount; i++) {
    const row = picked[i];
    isPicked[row] = isFree(row) && surplus-- <= 0;
    if (isPicked[row]) picked[kept++] = row;
  }
  pickedCount = kept;
}

/**
 * Separates the first `positives` of the `members` of a matrix from the rest of them.
 * Sets each member's weight and decision value, and returns the bias.
 */
export function solveSvm(
  matrix: Column<f32>, matrixRows: i32, members: Column<i32>, rows: i32, positives: i32, cost: f64, tolerance: f64,
  memberWeights: Column<f64>, decisions: Column<f32>,
): f64 {
  const position = mark();
  const values = Column.take<f32>(rows * dimensions);
  gatherRows(matrix, matrixRows, dimensions, members, rows, values, rows);
  prepareSteps();
  weights = memberWeights;
  residuals = Column.take<f32>(rows);
  risingBars = Column.take<f32>(rows);
  fallingBars = Column.take<f32>(rows);
  isPicked = Column.zeroed<bool>(rows);
  picked = Column.take<i32>(WORKING_ROWS);
  topRows = Column.take<i32>(WORKING_ROWS);
  topKeys = Column.take<f32>(WORKING_ROWS);
  pickedCount = 0;
  for (let row = 0; row < rows; row++) {
    weights[row] = 0;
    residuals[row] = row < positives ? 1 : -1;
    setBars(row, row < positives ? cost : 0, cost);
  }

  let bias: f64 = 0;
  // The limit only ends a problem that 32-bit kernels cannot solve to the tolerance.
  for (let round = 0; round < 10000 + rows; round++) {
    checkpoint();
    keepFreeRows();
    const wanted = (WORKING_ROWS - pickedCount) >> 1;
    const highest = f64(pickExtremes(risingBars, 1, rows, wanted));
    const lowest = -f64(pickExtremes(fallingBars, -1, rows, wanted));
    const gap = highest - lowest;
    bias = (highest + lowest) / 2;
    if (!(gap >= tolerance)) break;
    if (!optimiseRows(values, rows, positives, weights, residuals, picked, pickedCount, cost, max(tolerance / 2, gap / 10))) break;
    for (let i = 0; i < pickedCount; i++) setBars(picked[i], picked[i] < positives ? cost : 0, cost);
  }
  for (let row = 0; row < rows; row++) decisions[row] = f32(bias + (row < positives ? 1 : -1) - residuals[row]);
  release(position);
  return bias;
}
