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

export interface Drift {
  /** How much earlier the group's events come for each unit of DM. */
  sPerDm: number;
  /** The standard deviation of the DMs over which that is measured. */
  dmSpread: number;
}

/** Gives the drift of any group by its index. */
export function measureDrifts({ kernels, heap, address }: LoadedBeam, groups: Groups): (group: number) => Drift {
  const rows = heap.get(Float64Array, kernels.measureDrifts(address, groups.address), 3 * groups.peak.length);
  return (group) => ({ sPerDm: rows[3 * group]!, dmSpread: rows[3 * group + 2]! });
}
