import type { Core } from "../core.ts";
import type { Heap } from "../heap.ts";
import { type Axes, pointCount, putAxes } from "./axes.ts";

type Clustered = [axes: number, rows: number, dims: number, centres: number, count: number];

interface Kernels {
  kMeans(...args: [...Clustered, maxRounds: number, labels: number]): void;
  softScore(...args: [...Clustered, known: number, size: number, sigma: number, out: number]): void;
}

export interface Clusters {
  centres: Axes;
  size: Uint32Array;
  known: Uint32Array;
}

function putClustered(heap: Heap, axes: Axes, centres: Axes): Clustered {
  if (centres.length !== axes.length) throw new RangeError("rows and centres must have the same axes");
  return [putAxes(heap, axes), pointCount(axes), axes.length, putAxes(heap, centres), pointCount(centres)];
}

/** Lloyd's k-means from the centres `start`. Returns each row's cluster, and the final centres. */
export function kMeans(
  core: Core,
  axes: Axes,
  start: Axes,
  maxRounds: number,
): { cluster: Uint32Array; centres: Axes } {
  return core.run("clustering", "kMeans", (kernels: Kernels, heap) => {
    const clustered = putClustered(heap, axes, start);
    const [, rows, , centres, count] = clustered;
    const labels = heap.take(Uint32Array, rows);
    kernels.kMeans(...clustered, maxRounds, labels);
    return {
      cluster: heap.get(Uint32Array, labels, rows),
      centres: axes.map((_, dim) => heap.get(Float64Array, centres + 8 * dim * count, count)),
    };
  });
}

/** Each row's share of known pulsars among the clusters, each weighted by the RBF kernel on its centre. */
export function softScore(core: Core, axes: Axes, { centres, known, size }: Clusters, sigma: number): Float64Array {
  const rows = pointCount(axes);
  return core.run("clustering", "softScore", (kernels: Kernels, heap) => {
    const put = (counts: Uint32Array) => heap.put(Float32Array.from(centres[0]!, (_, cluster) => counts[cluster]!));
    const out = heap.take(Float32Array, rows);
    kernels.softScore(...putClustered(heap, axes, centres), put(known), put(size), sigma, out);
    return new Float64Array(heap.view(Float32Array, out, rows));
  });
}
