// A perceptron with one hidden layer of tanh units and a softmax. Each unit holds its values for a batch of rows side
// by side, and a last unit that is always 1 carries a layer's biases.
import { checkpoint } from "../arena";
import { Column } from "../column";
import { writeShares } from "./blocks";
import { expLanes, multiplyAdd } from "./lane-maths";

export const BATCH = 32;

export let inputCount = 0;
export let hiddenCount = 0;
export let outputCount = 0;
/** Each hidden unit's weights, then each output's. */
export let weights: Column<f32> = changetype<Column<f32>>(0);
export let inputs: Column<f32> = changetype<Column<f32>>(0);
export let hidden: Column<f32> = changetype<Column<f32>>(0);
export let outputs: Column<f32> = changetype<Column<f32>>(0);

/** Where the outputs' weights start. */
@inline export function outputStart(): i32 {
  return hiddenCount * (inputCount + 1);
}

function takeLayer(units: i32): Column<f32> {
  const layer = Column.take<f32>((units + 1) * BATCH);
  for (let i = 0; i < (units + 1) * BATCH; i++) layer[i] = 1;
  return layer;
}

/** Call before training or scoring. */
export function preparePerceptron(allWeights: Column<f32>, features: i32, units: i32, classes: i32): void {
  weights = allWeights;
  inputCount = features;
  hiddenCount = units;
  outputCount = classes;
  inputs = takeLayer(features);
  hidden = takeLayer(units);
  outputs = takeLayer(classes);
}

/** Sums the first `count` units of a layer, by factors that lie `step` apart. */
export function sumUnits(layer: Column<f32>, count: i32, factors: Column<f32>, step: i32, sums: Column<f32>): void {
  let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  for (let i = 0; i < count; i++, layer = layer.from(BATCH), factors = factors.from(step)) {
    const factor = v128.load32_splat(factors.address(0));
    a = multiplyAdd(factor, layer.lanes(0), a);
    b = multiplyAdd(factor, layer.lanes(4), b);
    c = multiplyAdd(factor, layer.lanes(8), c);
    d = multiplyAdd(factor, layer.lanes(12), d);
    e = multiplyAdd(factor, layer.lanes(16), e);
    f = multiplyAdd(factor, layer.lanes(20), f);
    g = multiplyAdd(factor, layer.lanes(24), g);
    h = multiplyAdd(factor, layer.lanes(28), h);
  }
  sums.setLanes(0, a);
  sums.setLanes(4, b);
  sums.setLanes(8, c);
  sums.setLanes(12, d);
  sums.setLanes(16, e);
  sums.setLanes(20, f);
  sums.setLanes(24, g);
  sums.setLanes(28, h);
}

function softmax(scores: Column<f32>): void {
  const end = outputCount * BATCH;
  let highest = scores.lanes(0), sum = f32x4.splat(0);
  for (let i = BATCH; i < end; i += BATCH) highest = f32x4.pmax(highest, scores.lanes(i));
  for (let i = 0; i < end; i += BATCH) {
    scores.setLanes(i, expLanes(f32x4.sub(scores.lanes(i), highest)));
    sum = f32x4.add(sum, scores.lanes(i));
  }
  for (let i = 0; i < end; i += BATCH) scores.setLanes(i, f32x4.div(scores.lanes(i), sum));
}

/** From the batch in `inputs` to each class's probability in `outputs`. */
export function feedForward(): void {
  const units = hidden, one = f32x4.splat(1);
  for (let unit = 0; unit < hiddenCount; unit++)
    sumUnits(inputs, inputCount + 1, weights.from(unit * (inputCount + 1)), 1, units.from(unit * BATCH));
  for (let i = 0, end = hiddenCount * BATCH; i < end; i += 4) {
    const grown = expLanes(f32x4.add(units.lanes(i), units.lanes(i)));
    units.setLanes(i, f32x4.div(f32x4.sub(grown, one), f32x4.add(grown, one)));
  }
  for (let label = 0; label < outputCount; label++)
    sumUnits(units, hiddenCount + 1, weights.from(outputStart() + label * (hiddenCount + 1)), 1, outputs.from(label * BATCH));
  for (let row = 0; row < BATCH; row += 4) softmax(outputs.from(row));
}

export function scorePerceptron(values: Column<f32>, rows: i32, shares: Column<f32>): void {
  for (let row = 0; row < rows; row += BATCH) {
    if ((row & 1023) == 0) checkpoint();
    const count = min(BATCH, rows - row);
    for (let i = 0; i < inputCount; i++) memory.copy(inputs.address(i * BATCH), values.address(i * rows + row), count << 2);
    feedForward();
    writeShares(outputs, BATCH, count, outputCount, shares.from(row * outputCount));
  }
}
