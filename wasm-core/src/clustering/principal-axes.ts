import type { Core } from "../core.ts";
import type { Heap } from "../heap.ts";
import { type Axes, pointCount, putAxes } from "./axes.ts";

// A chunk stays in the cache, and a huge table stays out of WASM memory.
const CHUNK_ROWS = 2048;

interface Kernels {
  addProducts(columns: number, rows: number, dims: number, means: number, products: number): void;
  rotate(
    columns: number,
    rows: number,
    dims: number,
    means: number,
    directions: number,
    count: number,
    out: number,
  ): void;
}

function eachChunk(heap: Heap, axes: Axes, visit: (chunk: number, rows: number, first: number) => void): void {
  const total = pointCount(axes);
  const chunk = heap.take(Float64Array, CHUNK_ROWS * axes.length);
  for (let first = 0; first < total; first += CHUNK_ROWS) {
    const rows = Math.min(CHUNK_ROWS, total - first);
    visit(putAxes(heap, axes, first, rows, chunk), rows, first);
  }
}

/** The covariance matrix about `means`, one for each axis. */
export function covariance(core: Core, axes: Axes, means: number[]): number[][] {
  const dims = axes.length;
  return core.run("clustering", "covariance", (kernels: Kernels, heap) => {
    const centre = heap.put(Float64Array.from(axes, (_, dim) => means[dim]!));
    const sums = heap.put(new Float64Array(dims * dims));
    eachChunk(heap, axes, (chunk, rows) => kernels.addProducts(chunk, rows, dims, centre, sums));
    const lower = heap.view(Float64Array, sums, dims * dims);
    return axes.map((axis, a) => axes.map((_, b) => lower[Math.max(a, b) * dims + Math.min(a, b)]! / axis.length));
  });
}

/** The coordinates about `means` along each direction. */
export function rotate(core: Core, axes: Axes, means: number[], directions: number[][]): Float64Array[] {
  if (directions.some(({ length }) => length !== axes.length)) throw new RangeError("a direction is of another size");
  return core.run("clustering", "rotate", (kernels: Kernels, heap) => {
    const centre = heap.put(Float64Array.from(axes, (_, dim) => means[dim]!));
    const weights = heap.put(Float64Array.from(directions.flat()));
    const out = heap.take(Float64Array, CHUNK_ROWS * directions.length);
    const rotated = directions.map(() => new Float64Array(pointCount(axes)));
    eachChunk(heap, axes, (chunk, rows, first) => {
      kernels.rotate(chunk, rows, axes.length, centre, weights, directions.length, out);
      for (const [dim, axis] of rotated.entries()) axis.set(heap.view(Float64Array, out + 8 * dim * rows, rows), first);
    });
    return rotated;
  });
}
