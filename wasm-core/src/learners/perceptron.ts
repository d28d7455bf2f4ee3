import type { Core } from "../core.ts";
import type { Matrix, TrainingSet } from "../matrix.ts";
import { runOnMatrix, runOnSet } from "./kernels.ts";
import { applyScaling, fitScaling, type Scaling } from "./scaling.ts";

/** The rows of one training step, as the kernel has it. */
export const BATCH = 32;

export type Perceptron = Scaling & {
  /** One number: how many hidden units there are. */
  hidden: Uint32Array;
  /** Each hidden unit's weights and then its bias; after those, the same for each class. */
  weights: Float32Array;
};

export function weightCount(features: number, hidden: number, classes: number): number {
  return hidden * (features + 1) + classes * (hidden + 1);
}

export function trainPerceptron(
  core: Core,
  set: TrainingSet,
  { hidden, steps, rate, decay, seed }: Record<"hidden" | "steps" | "rate" | "decay" | "seed", number>,
): Perceptron {
  const { rows, columns } = set.matrix;
  return runOnSet(core, "trainPerceptron", set, (kernels, heap, values) => {
    const scaling = fitScaling(kernels, heap, values, set.matrix, "deviation");
    const count = weightCount(columns, hidden, set.classes);
    const weights = heap.take(Float32Array, count);
    kernels.preparePerceptron(weights, columns, hidden, set.classes);
    kernels.trainPerceptron(values, heap.put(set.labels), rows, steps, rate, decay, seed);
    return { ...scaling, hidden: Uint32Array.of(hidden), weights: heap.get(Float32Array, weights, count) };
  });
}

export function scorePerceptron(core: Core, model: Perceptron, matrix: Matrix, classes: number): Float32Array {
  return runOnMatrix(core, "scorePerceptron", matrix, (kernels, heap, values) => {
    applyScaling(kernels, heap, values, matrix, model);
    const shares = heap.take(Float32Array, matrix.rows * classes);
    kernels.preparePerceptron(heap.put(model.weights), matrix.columns, model.hidden[0]!, classes);
    kernels.scorePerceptron(values, matrix.rows, shares);
    return heap.get(Float32Array, shares, matrix.rows * classes);
  });
}
