import type { Grouping, Ranges } from "./grouping.ts";
import { fields, type LoadedBeam } from "./loaded-beam.ts";

/** A grouping as lists: first the `bright` groups and then the faint ones, each part in order of time. */
export interface Groups {
  readonly address: number;
  readonly bright: number;
  /** Each group's brightest event. */
  readonly peak: Uint32Array;
  /** Where each group's members start, and where the last group's end. */
  readonly start: Uint32Array;
}

export function collectGroups(beam: LoadedBeam, grouping: Grouping, leastBrightSnr: number): Groups {
  const { kernels, heap, events } = beam;
  const address = kernels.collectGroups(beam.address, grouping.address, leastBrightSnr);
  const [count = 0, peakAt = 0, startAt = 0] = fields(heap, address, 3);
  const peak = heap.get(Uint32Array, peakAt, count);
  const least = Math.fround(leastBrightSnr);
  let bright = 0;
  while (bright < count && events.snr[peak[bright]!]! >= least) bright++;
  return { address, bright, peak, start: heap.get(Uint32Array, startAt, count + 1) };
}

/** The events of the bright groups. */
export function readMembers({ heap }: LoadedBeam, groups: Groups): Uint32Array {
  return heap.get(Uint32Array, fields(heap, groups.address, 4)[3]!, groups.start[groups.bright]!);
}

/** Ranks by S/N, from 1: each bright group's cluster within the beam, and each within its cluster. */
export function rankPulses({ kernels, heap, address }: LoadedBeam, groups: Groups, clusters: Grouping) {
  const [cluster, pulse] = [heap.take(Uint32Array, groups.bright), heap.take(Uint32Array, groups.bright)];
  kernels.rankPulses(address, groups.address, groups.bright, clusters.address, cluster, pulse);
  return {
    clusterRank: heap.get(Uint32Array, cluster, groups.bright),
    pulseRank: heap.get(Uint32Array, pulse, groups.bright),
  };
}

/** The range of DM and time of each bright group. */
export function measureExtents({ kernels, heap, address }: LoadedBeam, { address: at, bright }: Groups): Ranges {
  const rows = heap.view(Float64Array, kernels.measureExtents(address, at, bright), 4 * bright);
  const column = <A extends Float32Array | Float64Array>(values: A, field: number) => {
    for (let group = 0; group < bright; group++) values[group] = rows[4 * group + field]!;
    return values;
  };
  return {
    startDm: column(new Float32Array(bright), 0),
    stopDm: column(new Float32Array(bright), 1),
    startTimeS: column(new Float64Array(bright), 2),
    stopTimeS: column(new Float64Array(bright), 3),
  };
}

/** The weighted median of the seconds by which the groups' events come earlier for each unit of DM, or 0. */
export function measureDrift({ kernels, address }: LoadedBeam, groups: Groups): number {
  return kernels.measureDrift(address, groups.address);
}
