import type { Core } from "../core.ts";
import { columnOf, type Matrix } from "../matrix.ts";
import type { Trees } from "./trees.ts";

// Rows go in by the slice, so that a table of any size needs little WASM memory. Not a power of two, which would
// put all columns in the same cache lines.
const SLICE_ROWS = 128 * 129;

interface Kernels {
  sumTrees(...args: number[]): void;
  toShares(values: number, rows: number, classes: number): void;
  softmax(values: number, rows: number, classes: number): void;
  mark(): number;
  release(position: number): void;
}

/** The leaves that each row reaches, summed, at `[row * classes + class]`: as they are, or made to add up to 1. */
export function sumTrees(
  core: Core,
  { cutStart, cuts, treeStart, nodes, leaves }: Trees,
  matrix: Matrix,
  classes: number,
  form: "sums" | "shares" | "softmax" = "sums",
): Float32Array {
  const { rows, columns } = matrix;
  if (cutStart.length !== columns + 1 || matrix.values.length !== rows * columns)
    throw new RangeError("the matrix does not fit the trees");
  return core.run("trees", "sumTrees", (kernels: Kernels, heap) => {
    const model = [heap.put(cutStart), heap.put(cuts), heap.put(treeStart), treeStart.length - 1, heap.put(nodes)];
    const leavesAt = heap.put(leaves);
    const values = heap.take(Float32Array, Math.min(rows, SLICE_ROWS) * columns);
    const out = heap.take(Float32Array, Math.min(rows, SLICE_ROWS) * classes);
    const position = kernels.mark();
    const sums = new Float32Array(rows * classes);
    for (let first = 0; first < rows; first += SLICE_ROWS) {
      const count = Math.min(SLICE_ROWS, rows - first);
      const slice = heap.view(Float32Array, values, count * columns);
      for (let column = 0; column < columns; column++)
        slice.set(columnOf(matrix, column).subarray(first, first + count), column * count);
      kernels.sumTrees(values, count, columns, ...model, leavesAt, classes, out);
      if (form === "shares") kernels.toShares(out, count, classes);
      if (form === "softmax") kernels.softmax(out, count, classes);
      sums.set(heap.view(Float32Array, out, count * classes), first * classes);
      kernels.release(position);
    }
    return sums;
  });
}
