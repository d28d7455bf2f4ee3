import type { Heap } from "../heap.ts";

/** Points, as a column of equal length for each dimension. */
export type Axes = readonly Float64Array[];

export function pointCount(axes: Axes): number {
  const rows = axes[0]?.length ?? 0;
  if (rows === 0 || axes.some((axis) => axis.length !== rows)) throw new RangeError("axes must be of one length");
  return rows;
}

/** Copies `count` rows in, column after column, to `address` or to new room. */
export function putAxes(
  heap: Heap,
  axes: Axes,
  first = 0,
  count = pointCount(axes),
  address = heap.take(Float64Array, count * axes.length),
): number {
  const view = heap.view(Float64Array, address, count * axes.length);
  for (const [dim, axis] of axes.entries()) view.set(axis.subarray(first, first + count), dim * count);
  return address;
}
