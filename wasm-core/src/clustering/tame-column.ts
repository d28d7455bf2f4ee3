import type { Core } from "../core.ts";

interface Kernels {
  tameColumn(values: number, count: number, known: number): number;
}

/**
 * asinh((x - median) / IQR) of each value, standardised, and Fisher's ratio between the first `known` and the rest.
 * A column that does not vary gives nothing.
 */
export function tameColumn(
  core: Core,
  values: Float64Array,
  known: number,
): { tamed: Float64Array; fisher: number } | undefined {
  if (known < 1 || known >= values.length) throw new RangeError("Fisher's ratio needs two groups");
  return core.run("clustering", "tameColumn", (kernels: Kernels, heap) => {
    const address = heap.put(values);
    const fisher = kernels.tameColumn(address, values.length, known);
    return fisher < 0 ? undefined : { tamed: heap.get(Float64Array, address, values.length), fisher };
  });
}
