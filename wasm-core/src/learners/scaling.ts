import type { Heap } from "../heap.ts";
import type { Matrix } from "../matrix.ts";
import type { Kernels } from "./kernels.ts";

/** A feature's scaled value is (value - centre) * factor. */
export type Scaling = { centres: Float64Array; factors: Float64Array };

/** Scales the copy of a matrix at `values`. */
export function applyScaling(kernels: Kernels, heap: Heap, values: number, matrix: Matrix, scaling: Scaling): void {
  if (scaling.centres.length !== matrix.columns) throw new RangeError("the matrix does not fit the model");
  kernels.scaleColumns(values, matrix.rows, matrix.columns, heap.put(scaling.centres), heap.put(scaling.factors));
}

/** Centres the copy of a matrix at `values`, and gives each column a range or a standard deviation of 1. */
export function fitScaling(
  kernels: Kernels,
  heap: Heap,
  values: number,
  { rows, columns }: Matrix,
  unit: "range" | "deviation",
): Scaling {
  const [centres, factors] = [heap.take(Float64Array, columns), heap.take(Float64Array, columns)];
  kernels.measureColumns(values, rows, columns, Number(unit === "range"), centres, factors);
  kernels.scaleColumns(values, rows, columns, centres, factors);
  return { centres: heap.get(Float64Array, centres, columns), factors: heap.get(Float64Array, factors, columns) };
}
