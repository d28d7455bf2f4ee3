import type { Core } from "../core.ts";
import { type Axes, pointCount, putAxes } from "./axes.ts";

export interface PolynomialKernel {
  eta: number;
  degree: number;
}

export interface DecisionGraph {
  rho: Float64Array;
  delta: Float64Array;
}

interface Kernels {
  decisionGraph(
    axes: number,
    dims: number,
    white: number,
    whiteDims: number,
    rows: number,
    neighbours: number,
    eta: number,
    degree: number,
    rhoMin: number,
    rho: number,
    delta: number,
  ): number;
}

/** Rho from `axes` and delta from the same rows whitened, or nothing if the kernel overflows. */
export function decisionGraph(
  core: Core,
  axes: Axes,
  white: Axes,
  { neighbours, eta, degree, rhoMin }: PolynomialKernel & { neighbours: number; rhoMin: number },
): DecisionGraph | undefined {
  const rows = pointCount([...axes, ...white]);
  const count = Math.min(neighbours, rows - 1);
  if (count < 1) throw new RangeError("a decision graph needs neighbours");
  return core.run("clustering", "decisionGraph", (kernels: Kernels, heap) => {
    const [rho, delta] = [heap.take(Float64Array, rows), heap.take(Float64Array, rows)];
    const [z, w] = [putAxes(heap, axes), putAxes(heap, white)];
    if (!kernels.decisionGraph(z, axes.length, w, white.length, rows, count, eta, degree, rhoMin, rho, delta)) return;
    return { rho: heap.get(Float64Array, rho, rows), delta: heap.get(Float64Array, delta, rows) };
  });
}
