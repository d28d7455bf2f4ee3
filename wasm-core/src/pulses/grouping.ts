import type { LoadedBeam } from "./loaded-beam.ts";

/** Disjoint sets of a loaded beam's events, each rooted in its brightest. It lives in WASM memory. */
export interface Grouping {
  readonly address: number;
}

export interface Ranges {
  startDm: Float32Array;
  stopDm: Float32Array;
  startTimeS: Float64Array;
  stopTimeS: Float64Array;
}

export function createGrouping({ heap, events }: LoadedBeam): Grouping {
  return { address: heap.take(Int32Array, events.dm.length) };
}

/** Links overlapping events into clusters, and splits those at each marked dip in S/N. */
export function climbPeaks(beam: LoadedBeam): { peaks: Grouping; clusters: Grouping } {
  const [peaks, clusters] = [createGrouping(beam), createGrouping(beam)];
  beam.kernels.climbPeaks(beam.address, peaks.address, clusters.address);
  return { peaks, clusters };
}

/** Brightest first, merges into each group the fainter ones in its bow tie and under its S/N curve. */
export function absorbWings(beam: LoadedBeam, grouping: Grouping): void {
  beam.kernels.absorbGroups(beam.address, grouping.address, 0);
}

/** Brightest first, merges into each cluster all within the extent at which its curve falls to `floorSnr`. */
export function mergeClusters(beam: LoadedBeam, clusters: Grouping, floorSnr: number): void {
  beam.kernels.absorbGroups(beam.address, clusters.address, floorSnr);
}

export function dbscan(beam: LoadedBeam, eps: number, minPoints: number): Grouping {
  const clusters = createGrouping(beam);
  beam.kernels.dbscan(beam.address, eps, Math.min(minPoints, 2 ** 31 - 1), clusters.address);
  return clusters;
}

/** Makes a cluster of the events in each range. The ranges' columns must be equally long. */
export function joinClusters(beam: LoadedBeam, { startDm, stopDm, startTimeS, stopTimeS }: Ranges): Grouping {
  const clusters = createGrouping(beam);
  const columns = [startDm, stopDm, startTimeS, stopTimeS].map(beam.heap.put);
  beam.kernels.joinClusters(beam.address, startDm.length, ...columns, clusters.address);
  return clusters;
}

/** Leaves in `peaks` only what lies in one of `clusters`. */
export function keepClustered(beam: LoadedBeam, clusters: Grouping, peaks: Grouping): void {
  beam.kernels.keepClustered(beam.address, clusters.address, peaks.address);
}
