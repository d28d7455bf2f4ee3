import type { Core } from "../core.ts";
import type { Matrix } from "../matrix.ts";

interface Kernels {
  listNearest(values: number, rows: number, columns: number, wanted: number, nearest: number): void;
}

/** Each row's `wanted` nearest others, at `[row * wanted + i]`. Where there are too few, the row itself fills up. */
export function listNearest(core: Core, { values, rows, columns }: Matrix, wanted: number): Int32Array {
  return core.run("prepare", "listNearest", (kernels: Kernels, heap) => {
    const nearest = heap.take(Int32Array, rows * wanted);
    kernels.listNearest(heap.put(values), rows, columns, wanted, nearest);
    return heap.get(Int32Array, nearest, rows * wanted);
  });
}
