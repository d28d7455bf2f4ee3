// Back-propagation of the cross-entropy, in batches, with Adam's steps (Kingma and Ba 2015).
import { checkpoint } from "../arena";
import { Column } from "../column";
import { sumLanes } from "../lanes";
import { randomBelow, randomUniform, seedRandom } from "../random";
import { indices } from "../sort";
import { multiplyAdd } from "./lane-maths";
import {
  BATCH, feedForward, hidden, hiddenCount, inputCount, inputs, outputCount, outputs, outputStart, sumUnits, weights,
} from "./perceptron";

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;

let weightCount = 0;
/** Summed over the batch. */
let gradients: Column<f32> = changetype<Column<f32>>(0);
let means: Column<f32> = changetype<Column<f32>>(0);
let squares: Column<f32> = changetype<Column<f32>>(0);
let unitErrors: Column<f32> = changetype<Column<f32>>(0);

function copySpaced(source: Column<f32>, sourceStep: i32, target: Column<f32>, targetStep: i32): void {
  for (let i = 0, count = inputCount; i < count; i++) target[i * targetStep] = source[i * sourceStep];
}

/** Glorot's uniform start. */
function drawWeights(start: i32, end: i32, fan: i32): void {
  for (let i = start; i < end; i++) weights[i] = f32((2 * randomUniform() - 1) * Math.sqrt(6.0 / fan));
}

/** The gradients of one unit's weights, from its errors and the `count` units that feed it. */
function findGradients(errors: Column<f32>, layer: Column<f32>, count: i32, target: Column<f32>): void {
  const a = errors.lanes(0), b = errors.lanes(4), c = errors.lanes(8), d = errors.lanes(12);
  const e = errors.lanes(16), f = errors.lanes(20), g = errors.lanes(24), h = errors.lanes(28);
  for (let i = 0; i < count; i++, layer = layer.from(BATCH)) {
    const low = multiplyAdd(a, layer.lanes(0), multiplyAdd(b, layer.lanes(4), multiplyAdd(c, layer.lanes(8), f32x4.mul(d, layer.lanes(12)))));
    const high = multiplyAdd(e, layer.lanes(16), multiplyAdd(f, layer.lanes(20), multiplyAdd(g, layer.lanes(24), f32x4.mul(h, layer.lanes(28)))));
    target[i] = sumLanes(f32x4.add(low, high));
  }
}

function propagateBack(labels: Column<i32>, batch: Column<i32>): void {
  const fanIn = hiddenCount + 1;
  for (let i = 0; i < BATCH; i++) outputs[labels[batch[i]] * BATCH + i] -= 1;
  for (let label = 0; label < outputCount; label++)
    findGradients(outputs.from(label * BATCH), hidden, fanIn, gradients.from(outputStart() + label * fanIn));
  for (let unit = 0; unit < hiddenCount; unit++) {
    const errors = unitErrors, values = hidden.from(unit * BATCH);
    sumUnits(outputs, outputCount, weights.from(outputStart() + unit), fanIn, errors);
    for (let i = 0; i < BATCH; i += 4)
      errors.setLanes(i, f32x4.mul(errors.lanes(i), f32x4.sub(f32x4.splat(1), f32x4.mul(values.lanes(i), values.lanes(i)))));
    findGradients(errors, inputs, inputCount + 1, gradients.from(unit * (inputCount + 1)));
  }
}

@inline function blend(old: v128, fresh: v128, kept: f32): v128 {
  return multiplyAdd(old, f32x4.splat(kept), f32x4.mul(fresh, f32x4.splat(1 - kept)));
}

function moveWeights(rate: f32, decay: f32): void {
  const weightOf = weights, gradientOf = gradients, meanOf = means, squareOf = squares;
  for (let i = 0, end = weightCount; i < end; i += 4) {
    const gradient = multiplyAdd(weightOf.lanes(i), f32x4.splat(decay), gradientOf.lanes(i));
    const mean = blend(meanOf.lanes(i), gradient, MEAN_MEMORY);
    // The floor stops a weight that nothing needs from sinking into denormal numbers, which are slow.
    const square = blend(squareOf.lanes(i), multiplyAdd(gradient, gradient, f32x4.splat(1e-12)), SQUARE_MEMORY);
    const weight = f32x4.sub(weightOf.lanes(i), f32x4.div(f32x4.mul(mean, f32x4.splat(rate)), f32x4.sqrt(square)));
    meanOf.setLanes(i, mean);
    squareOf.setLanes(i, square);
    weightOf.setLanes(i, v128.and(weight, f32x4.gt(f32x4.abs(weight), f32x4.splat(1e-10))));
  }
}

/** Takes `steps` batches from passes over the rows, each pass in a new order. The rate falls evenly to 0. */
export function trainPerceptron(
  values: Column<f32>, labels: Column<i32>, rows: i32, steps: f64, rate: f64, decay: f64, seed: u32,
): void {
  seedRandom(seed, 0);
  weightCount = outputStart() + outputCount * (hiddenCount + 1);
  drawWeights(0, outputStart(), inputCount + hiddenCount);
  drawWeights(outputStart(), weightCount, hiddenCount + outputCount);
  gradients = Column.zeroed<f32>(weightCount);
  means = Column.zeroed<f32>(weightCount);
  squares = Column.zeroed<f32>(weightCount);
  unitErrors = Column.take<f32>(BATCH);
  const order = indices(rows), batch = Column.take<i32>(BATCH);
  // A row drawn at random then costs one miss of the cache, and not one for each feature.
  const byRow = Column.take<f32>(rows * inputCount);
  for (let row = 0; row < rows; row++) copySpaced(values.from(row), rows, byRow.from(row * inputCount), 1);

  let drawn = 0, meanStart: f64 = 1, squareStart: f64 = 1;
  for (let step: i64 = 0; f64(step) < steps; step++) {
    if ((step & 31) == 0) checkpoint();
    for (let i = 0; i < BATCH; i++, drawn = drawn + 1 < rows ? drawn + 1 : 0) {
      const other = drawn + randomBelow(rows - drawn);
      batch[i] = order[other];
      order[other] = order[drawn];
      order[drawn] = batch[i];
    }
    for (let i = 0; i < BATCH; i++) copySpaced(byRow.from(batch[i] * inputCount), 1, inputs.from(i), BATCH);
    feedForward();
    propagateBack(labels, batch);
    // The running means start at 0, which these undo.
    meanStart *= MEAN_MEMORY;
    squareStart *= SQUARE_MEMORY;
    const correction = Math.sqrt(1 - squareStart) / (1 - meanStart);
    moveWeights(f32(rate * (1 - f64(step) / steps) * correction), f32((decay * BATCH) / rows));
  }
}
