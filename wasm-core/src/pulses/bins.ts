import { createGrouping, type Grouping } from "./grouping.ts";
import type { Groups } from "./groups.ts";
import { fields, type LoadedBeam } from "./loaded-beam.ts";

export interface BinSettings {
  /** w, in the bin size floor(w * sqrt(n)). */
  weight: number;
  /** M: in S/N per unit of DM or, if `scaleFree`, in shares of the peak S/N per width of the pulse. */
  slopeThreshold: number;
  scaleFree: boolean;
}

function runLoop(beam: LoadedBeam, groups: Groups, count: number, { weight, slopeThreshold, scaleFree }: BinSettings) {
  return beam.kernels.fitBins(beam.address, groups.address, count, weight, slopeThreshold, scaleFree);
}

/** Runs D-RAPID's regression loop on each bright group. */
export function fitBins(beam: LoadedBeam, groups: Groups, settings: BinSettings) {
  const { heap } = beam;
  const at = fields(heap, runLoop(beam, groups, groups.bright, settings), 6);
  const start = heap.get(Uint32Array, at[0]!, groups.bright + 1);
  const count = start[groups.bright]!;
  return {
    start,
    startDm: heap.get(Float32Array, at[1]!, count),
    stopDm: heap.get(Float32Array, at[2]!, count),
    startSnr: heap.get(Float32Array, at[3]!, count),
    stopSnr: heap.get(Float32Array, at[4]!, count),
    trend: heap.get(Uint32Array, at[5]!, count),
  };
}

/** Runs the loop on every cluster, and makes a group of each peak that it finds. */
export function splitAtPeaks(beam: LoadedBeam, clusters: Groups, settings: BinSettings): Grouping {
  const peaks = createGrouping(beam);
  const bins = runLoop(beam, clusters, clusters.peak.length, settings);
  beam.kernels.splitAtPeaks(beam.address, clusters.address, bins, peaks.address);
  return peaks;
}
