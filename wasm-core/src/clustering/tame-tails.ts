import type { Core } from "../core.ts";
import { pointCount } from "./axes.ts";

interface Kernels {
  tameTails(values: number, count: number, spread: number): void;
}

/** asinh((x - median) / IQR) of each value. `spread` stands in for an IQR of 0. */
export function tameTails(core: Core, values: Float64Array, spread: number): Float64Array {
  return core.run("clustering", "tameTails", (kernels: Kernels, heap) => {
    const address = heap.put(values);
    kernels.tameTails(address, pointCount([values]), spread);
    return heap.get(Float64Array, address, values.length);
  });
}
