import { fillPlan, type LoadedBeam, listSeenDms } from "../../wasm-core/src/pulses/loaded-beam.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";

function union(a: Float32Array, b: Float32Array): Float32Array {
  if (b.length === 0) return a;
  const all = new Float32Array(a.length + b.length);
  all.set(a);
  all.set(b, a.length);
  return all.sort().filter((dm, i) => i === 0 || dm !== all[i - 1]);
}

/** The trials that were searched: those seen or known, and those that their steps show to be missing in between. */
export function inferPlan(beam: LoadedBeam, knownDms: Float32Array): Float32Array {
  const seenDms = listSeenDms(beam, LIMITS.trialsInBeam);
  const dms = seenDms && union(seenDms, knownDms);
  if (dms && dms.length <= LIMITS.trialsInBeam) return fillPlan(beam, dms, LIMITS.trialsInBeam);
  throw invalid(`beam.events.dm: over the limit of ${LIMITS.trialsInBeam} DM trials. Is this column the trial DM?`);
}
