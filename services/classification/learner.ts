import type { Core } from "../../wasm-core/src/core.ts";
import type { Matrix, TrainingSet } from "../../wasm-core/src/matrix.ts";
import { invalid } from "../domain/error.ts";
import type { Setting } from "../domain/settings.ts";

/** The arrays that a model file can hold. */
export const ARRAY_TYPES = { u32: Uint32Array, i32: Int32Array, f32: Float32Array, f64: Float64Array };

/** What a learner has learnt. The model file stores it as it is. */
export type Parameters = Record<string, Uint32Array | Int32Array | Float32Array | Float64Array>;

/** The size of a model's input and output. */
export interface Shape {
  features: number;
  classes: number;
}

interface Names {
  features: readonly string[];
  classes: readonly string[];
}

export interface TrainOptions<Name extends string = string> {
  /** Every setting, within its range. */
  settings: Record<Name, number>;
  seed: number;
  /** How much each row counts, for learners that are `weighted`. */
  weights?: Float32Array | undefined;
}

/** One way to learn. It sees only finite numbers and at least one row: missing values are filled in before. */
export interface Learner<P extends Parameters = Parameters, Name extends string = string> {
  settings: Record<Name, Setting>;
  weighted?: boolean;
  train(core: Core, set: TrainingSet, options: TrainOptions<Name>): P;
  /** Learns from more rows, on top of what was learnt before. */
  extend?(core: Core, set: TrainingSet, options: TrainOptions<Name>, before: P): P;
  /** Checks parameters from a file, so that no other method can trap or hang on them. Throws `invalid`. */
  validate(parameters: Parameters, shape: Shape): P;
  /** Each row's probability of each class: `[row * classes + class]`. */
  predict(core: Core, parameters: P, matrix: Matrix, classes: number): Float32Array;
  /** The model as lines that a person can read. */
  describe(parameters: P, names: Names): string;
  /** Each feature's share of what was learnt. */
  importances?(parameters: P): Float32Array;
}

/** For `validate`: the array called `name`, of this type and, if given, this length. Its numbers are finite. */
export function storedArray<A extends Parameters[string]>(
  parameters: Parameters,
  name: string,
  type: new (length: number) => A,
  length?: number,
): A {
  const array = parameters[name];
  if (!(array instanceof type)) throw invalid(`parameters.${name}: missing, or not a ${type.name}`);
  if (length !== undefined && array.length !== length)
    throw invalid(`parameters.${name}: expected ${length} numbers, found ${array.length}`);
  if (array.includes(Number.NaN) || array.includes(Infinity) || array.includes(-Infinity))
    throw invalid(`parameters.${name}: holds a number that is not finite`);
  return array;
}
