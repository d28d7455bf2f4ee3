// Sequential minimal optimisation (Platt 1998) within a working set, with the pair chosen by second-order
// information (Fan, Chen and Lin 2005). A weight is a multiplier times its row's sign, and a residual is that sign
// less the row's kernel sum. At the optimum, no weight that can rise has a larger residual than one that can fall.
import { Column } from "../column";
import { gatherRows } from "./blocks";
import { addKernelSums, dimensions, isLinear, selfKernel } from "./svm-kernel";

export const WORKING_ROWS = 128;
// Not a power of two, at which columns would compete for the same cache lines.
const STRIDE = WORKING_ROWS + 16;
const MAX_STEPS = 20 * WORKING_ROWS;

let block: Column<f32> = changetype<Column<f32>>(0);
let vectors: Column<f32> = changetype<Column<f32>>(0);
let kernels: Column<f32> = changetype<Column<f32>>(0);
let hasKernels: Column<bool> = changetype<Column<bool>>(0);
let diagonal: Column<f32> = changetype<Column<f32>>(0);
let residuals: Column<f64> = changetype<Column<f64>>(0);
let weights: Column<f64> = changetype<Column<f64>>(0);
/** The most that each weight may be. The least is `cost` below. */
let ceilings: Column<f64> = changetype<Column<f64>>(0);
let changes: Column<f32> = changetype<Column<f32>>(0);
let one: Column<f32> = changetype<Column<f32>>(0);
let size = 0;

export function prepareSteps(): void {
  block = Column.zeroed<f32>(dimensions * STRIDE);
  vectors = Column.take<f32>(dimensions * WORKING_ROWS);
  kernels = Column.take<f32>(WORKING_ROWS * WORKING_ROWS);
  hasKernels = Column.take<bool>(WORKING_ROWS);
  diagonal = Column.take<f32>(WORKING_ROWS);
  residuals = Column.take<f64>(WORKING_ROWS);
  weights = Column.take<f64>(WORKING_ROWS);
  ceilings = Column.take<f64>(WORKING_ROWS);
  changes = Column.take<f32>(WORKING_ROWS);
  one = Column.take<f32>(1);
  one[0] = 1;
}

function kernelsOf(i: i32): Column<f32> {
  const row = kernels.from(i * WORKING_ROWS);
  if (!hasKernels[i]) {
    memory.fill(row.address(0), 0, WORKING_ROWS << 2);
    addKernelSums(vectors.from(i * dimensions), one, 1, block, STRIDE, size, row);
    hasKernels[i] = true;
  }
  return row;
}

/** Moves weight between the best pair. False if none differs by `tolerance`. */
function step(cost: f64, tolerance: f64): bool {
  const count = size, residualOf = residuals, weightOf = weights, ceilingOf = ceilings;
  let rising = -1, highest: f64 = -Infinity;
  for (let i = 0; i < count; i++) {
    if (i32(residualOf[i] > highest) & i32(weightOf[i] < ceilingOf[i])) {
      highest = residualOf[i];
      rising = i;
    }
  }
  if (rising < 0) return false;
  const risingKernels = kernelsOf(rising), own = f64(diagonal[rising]);
  let falling = -1, bestGap: f64 = 0, bestCurvature: f64 = 1;
  for (let i = 0; i < count; i++) {
    const gap = highest - residualOf[i];
    const curvature = abs(own + diagonal[i] - 2 * f64(risingKernels[i])) + 1e-9;
    const isBetter = gap * gap * bestCurvature > bestGap * bestGap * curvature;
    if (i32(isBetter) & i32(gap >= tolerance) & i32(weightOf[i] > ceilingOf[i] - cost)) {
      bestGap = gap;
      bestCurvature = curvature;
      falling = i;
    }
  }
  if (falling < 0) return false;

  const floor = ceilingOf[falling] - cost;
  const headroom = ceilingOf[rising] - weightOf[rising], legroom = weightOf[falling] - floor;
  const moved = min(bestGap / bestCurvature, min(headroom, legroom));
  // Set exactly at a bound, so that rounding leaves no sliver of room.
  weightOf[rising] = moved == headroom ? ceilingOf[rising] : weightOf[rising] + moved;
  weightOf[falling] = moved == legroom ? floor : weightOf[falling] - moved;
  const fallingKernels = kernelsOf(falling), scale = f64x2.splat(moved);
  for (let i = 0; i < count; i += 2) {
    const difference = f64x2.promote_low_f32x4(f32x4.sub(risingKernels.lanes(i), fallingKernels.lanes(i)));
    residualOf.setLanes(i, f64x2.sub(residualOf.lanes(i), f64x2.mul(scale, difference)));
  }
  return true;
}

/** With a linear kernel, weighted vectors act as their sum does. */
function sumVectors(count: i32): void {
  for (let feature = 0; feature < dimensions; feature++) {
    let sum: f64 = 0;
    for (let i = 0; i < count; i++) sum += f64(changes[i]) * vectors[i * dimensions + feature];
    vectors[feature] = f32(sum);
  }
  changes[0] = 1;
}

/** Optimises the weights of the `picked` rows, and updates every row's residual. False if no weight moved. */
export function optimiseRows(
  values: Column<f32>, rows: i32, positives: i32, allWeights: Column<f64>, allResiduals: Column<f32>,
  picked: Column<i32>, count: i32, cost: f64, tolerance: f64,
): bool {
  size = count;
  gatherRows(values, rows, dimensions, picked, count, block, STRIDE);
  for (let i = 0; i < count; i++) {
    const vector = vectors.from(i * dimensions);
    for (let feature = 0; feature < dimensions; feature++) vector[feature] = block[feature * STRIDE + i];
    hasKernels[i] = false;
    diagonal[i] = selfKernel(vector);
    residuals[i] = allResiduals[picked[i]];
    weights[i] = allWeights[picked[i]];
    ceilings[i] = picked[i] < positives ? cost : 0;
  }
  for (let steps = 0; steps < MAX_STEPS; steps++) if (!step(cost, tolerance)) break;

  let changed = 0;
  for (let i = 0; i < count; i++) {
    if (weights[i] == allWeights[picked[i]]) continue;
    memory.copy(vectors.address(changed * dimensions), vectors.address(i * dimensions), dimensions << 2);
    changes[changed++] = f32(allWeights[picked[i]] - weights[i]);
    allWeights[picked[i]] = weights[i];
  }
  if (changed == 0) return false;
  if (isLinear()) sumVectors(changed);
  addKernelSums(vectors, changes, isLinear() ? 1 : changed, values, rows, rows, allResiduals);
  return true;
}
