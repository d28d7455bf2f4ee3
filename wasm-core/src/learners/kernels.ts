import type { Core } from "../core.ts";
import type { Heap } from "../heap.ts";
import type { Matrix, TrainingSet } from "../matrix.ts";

type KernelName =
  | "sortRows"
  | "growC45"
  | "countNodes"
  | "writeTree"
  | "startPart"
  | "nextPartRule"
  | "startRipper"
  | "learnRipperClass"
  | "ripperRule"
  | "ruleSize"
  | "ruleTests"
  | "ruleThresholds"
  | "matchRules"
  | "measureColumns"
  | "scaleColumns"
  | "chooseKernel"
  | "solveSvm"
  | "fitSigmoid"
  | "scoreSvm"
  | "preparePerceptron"
  | "trainPerceptron"
  | "scorePerceptron";

export type Kernels = Record<KernelName, (...args: number[]) => number>;

/** A job, with the address of its own copy of the matrix. */
type Job<Result> = (kernels: Kernels, heap: Heap, values: number) => Result;

export function runOnMatrix<Result>(core: Core, name: string, matrix: Matrix, job: Job<Result>): Result {
  if (matrix.values.length !== matrix.rows * matrix.columns) throw new RangeError("the matrix is not of its size");
  return core.run("learners", name, (kernels: Kernels, heap) => job(kernels, heap, heap.put(matrix.values)));
}

export function runOnSet<Result>(core: Core, name: string, set: TrainingSet, job: Job<Result>): Result {
  const { matrix, labels, classes } = set;
  if (matrix.values.length === 0 || labels.length !== matrix.rows || labels.some((label) => label >= classes))
    throw new RangeError("the training set is empty, or its labels do not fit it");
  return runOnMatrix(core, name, matrix, job);
}

/** For the tree and rule learners. */
export function runOnSortedSet<Result>(core: Core, name: string, set: TrainingSet, job: Job<Result>): Result {
  return runOnSet(core, name, set, (kernels, heap, values) => {
    kernels.sortRows(values, heap.put(set.labels), set.matrix.rows, set.matrix.columns, set.classes);
    return job(kernels, heap, values);
  });
}
