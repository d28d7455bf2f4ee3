import type { Heap } from "../heap.ts";
import type { LoadedBeam } from "./loaded-beam.ts";

/** Pulses of a loaded beam. The kernel trusts these, so their lengths and starts must have been checked. */
export interface PulseColumns {
  peak: Uint32Array;
  memberStart: Uint32Array;
  members: Uint32Array;
  clusterRank: Uint32Array;
  pulseRank: Uint32Array;
  bins: { start: Uint32Array; trend: Uint32Array };
  faint: { timeS: Float64Array; dm: Float32Array; snr: Float32Array; widthS: Float32Array; events: Uint32Array };
}

// An AssemblyScript string is UTF-16, and follows its length in bytes.
function readString(heap: Heap, address: number): string {
  const bytes = heap.view(Uint32Array, address - 4, 1)[0]!;
  return String.fromCharCode(...heap.view(Uint16Array, address, bytes / 2));
}

/** The features and DM errors of at least one pulse, or else the first pulse whose members are no events. */
export function describePulses({ kernels, heap, address }: LoadedBeam, pulses: PulseColumns) {
  const { peak, memberStart, members, clusterRank, pulseRank, bins, faint } = pulses;
  const count = peak.length;
  const groups = kernels.createGroups(count, heap.put(peak), heap.put(memberStart), heap.put(members));
  const badPulse = kernels.findBadGroup(address, groups);
  if (badPulse >= 0) return { badPulse };
  const columns = [clusterRank, pulseRank, bins.start, bins.trend].map(heap.put);
  const faintColumns = [faint.timeS, faint.dm, faint.snr, faint.widthS, faint.events].map(heap.put);
  const faintGroups = kernels.createFaintGroups(faint.timeS.length, ...faintColumns);
  const dmError = heap.take(Float32Array, count);
  const table = kernels.describePulses(address, groups, ...columns, faintGroups, dmError);
  const names = heap.get(Uint32Array, kernels.featureNames.value, kernels.featureCount());
  const values = heap.get(Float64Array, table, names.length * count);
  return {
    dmError: heap.get(Float32Array, dmError, count),
    features: Array.from(names, (name, feature) => ({
      name: readString(heap, name),
      numbers: values.subarray(feature * count, (feature + 1) * count),
    })),
  };
}
