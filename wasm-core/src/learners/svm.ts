import type { Core } from "../core.ts";
import { type Matrix, rowsByClass, type TrainingSet } from "../matrix.ts";
import { startsOf } from "../trees/trees.ts";
import { runOnMatrix, runOnSet } from "./kernels.ts";
import { applyScaling, fitScaling, type Scaling } from "./scaling.ts";

// The log odds of a class that has rows against one that has none.
const CERTAIN = 40;

/** A machine for each pair of classes, in the order of `classPairs`. A positive decision is for the pair's first. */
export type Svm = Scaling & {
  /** The degree and gamma. */
  kernel: Float64Array;
  /** Machine m owns the vectors and weights from `machineStart[m]` to the next start. */
  machineStart: Uint32Array;
  /** Scaled support vectors, one after another. A linear machine keeps only their weighted sum. */
  vectors: Float32Array;
  weights: Float32Array;
  biases: Float64Array;
  /** Each machine's slope and offset from decision value to log odds. */
  sigmoids: Float64Array;
};

interface Support {
  vector: Float64Array;
  weight: number;
}

export function classPairs(classes: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (let first = 0; first < classes; first++)
    for (let second = first + 1; second < classes; second++) pairs.push([first, second]);
  return pairs;
}

export function isLinear([degree, gamma]: Float64Array): boolean {
  return degree === 1 && gamma === 0;
}

function supportsOf(scaled: Matrix, members: Uint32Array, weights: Float64Array, summed: boolean): Support[] {
  const { rows, columns, values } = scaled;
  const supports: Support[] = summed ? [{ vector: new Float64Array(columns), weight: 1 }] : [];
  weights.forEach((weight, i) => {
    if (weight === 0) return;
    if (!summed) supports.push({ vector: new Float64Array(columns), weight });
    const { vector } = supports.at(-1)!;
    for (let column = 0; column < columns; column++)
      vector[column]! += (summed ? weight : 1) * values[column * rows + members[i]!]!;
  });
  return supports;
}

export function trainSvm(
  core: Core,
  set: TrainingSet,
  { cost, tolerance, degree, gamma }: Record<"cost" | "tolerance" | "degree" | "gamma", number>,
): Svm {
  const { rows, columns } = set.matrix;
  const kernel = Float64Array.of(degree, gamma);
  return runOnSet(core, "trainSvm", set, (kernels, heap, values) => {
    const scaling = fitScaling(kernels, heap, values, set.matrix, "range");
    const rowsOf = rowsByClass(set.labels, set.classes);
    const [members, weights] = [heap.take(Uint32Array, rows), heap.take(Float64Array, rows)];
    const [decisions, sigmoid] = [heap.take(Float32Array, rows), heap.take(Float64Array, 2)];
    kernels.chooseKernel(columns, degree, gamma);

    const machines = classPairs(set.classes).map(([first, second]) => {
      const [positives, negatives] = [rowsOf[first]!.length, rowsOf[second]!.length];
      if (positives === 0 || negatives === 0)
        return { supports: [], bias: 0, sigmoid: [0, CERTAIN * Math.sign(positives - negatives)] };
      const count = positives + negatives;
      heap.view(Uint32Array, members, count).set(rowsOf[first]!);
      heap.view(Uint32Array, members, count).set(rowsOf[second]!, positives);
      const bias = kernels.solveSvm(values, rows, members, count, positives, cost, tolerance, weights, decisions);
      kernels.fitSigmoid(decisions, count, positives, sigmoid);
      const supports = supportsOf(
        { rows, columns, values: heap.view(Float32Array, values, rows * columns) },
        heap.view(Uint32Array, members, count),
        heap.view(Float64Array, weights, count),
        isLinear(kernel),
      );
      return { supports, bias, sigmoid: [...heap.view(Float64Array, sigmoid, 2)] };
    });

    const supports = machines.flatMap((machine) => machine.supports);
    const vectors = new Float32Array(supports.length * columns);
    for (const [i, { vector }] of supports.entries()) vectors.set(vector, i * columns);
    const machineStart = startsOf(machines.map((machine) => machine.supports));
    return {
      ...scaling,
      kernel,
      machineStart,
      vectors,
      weights: Float32Array.from(supports, ({ weight }) => weight),
      biases: Float64Array.from(machines, ({ bias }) => bias),
      sigmoids: Float64Array.from(machines.flatMap((machine) => machine.sigmoid)),
    };
  });
}

export function scoreSvm(core: Core, svm: Svm, matrix: Matrix, classes: number): Float32Array {
  return runOnMatrix(core, "scoreSvm", matrix, (kernels, heap, values) => {
    applyScaling(kernels, heap, values, matrix, svm);
    const model = [svm.machineStart, svm.vectors, svm.weights, svm.biases, svm.sigmoids].map(heap.put);
    const shares = heap.take(Float32Array, matrix.rows * classes);
    kernels.chooseKernel(matrix.columns, ...svm.kernel);
    kernels.scoreSvm(...model, values, matrix.rows, classes, shares);
    return heap.get(Float32Array, shares, matrix.rows * classes);
  });
}
