import type { Core } from "../core.ts";
import { type Axes, pointCount, putAxes } from "./axes.ts";
import type { PolynomialKernel } from "./decision-graph.ts";

type Block = [axes: number, rows: number, dims: number, chosen: number, count: number];

interface Kernels {
  distanceMatrix(...args: [...Block, out: number]): void;
  kernelMatrix(...args: [...Block, eta: number, degree: number, out: number]): void;
}

function fillMatrix(
  core: Core,
  axes: Axes,
  chosen: Uint32Array,
  fill: (kernels: Kernels, block: Block, out: number) => void,
): Float64Array {
  const rows = pointCount(axes);
  if (chosen.some((row) => row >= rows)) throw new RangeError("a chosen row is not in the block");
  return core.run("clustering", "matrix", (kernels: Kernels, heap) => {
    const out = heap.take(Float64Array, chosen.length ** 2);
    fill(kernels, [putAxes(heap, axes), rows, axes.length, heap.put(chosen), chosen.length], out);
    return heap.get(Float64Array, out, chosen.length ** 2);
  });
}

/** The distances among the chosen rows, over the largest among all rows. */
export function distanceMatrix(core: Core, white: Axes, chosen: Uint32Array): Float64Array {
  return fillMatrix(core, white, chosen, (kernels, block, out) => kernels.distanceMatrix(...block, out));
}

export function kernelMatrix(core: Core, axes: Axes, chosen: Uint32Array, kernel: PolynomialKernel): Float64Array {
  return fillMatrix(core, axes, chosen, (kernels, block, out) =>
    kernels.kernelMatrix(...block, kernel.eta, kernel.degree, out),
  );
}
