import { fillPlan, type LoadedBeam, listSeenDms } from "../../wasm-core/src/pulses/loaded-beam.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { union } from "../domain/sorted.ts";

/** The trials that were searched: those seen or known, and those that their steps show to be missing in between. */
export function inferPlan(beam: LoadedBeam, knownDms: Float32Array): Float32Array {
  const seenDms = listSeenDms(beam, LIMITS.trialsInBeam);
  const dms = seenDms && knownDms.length > 0 ? union(seenDms, knownDms) : seenDms;
  if (dms && dms.length <= LIMITS.trialsInBeam) return fillPlan(beam, dms, LIMITS.trialsInBeam);
  throw invalid(`beam.events.dm: over the limit of ${LIMITS.trialsInBeam} DM trials. Is this column the trial DM?`);
}
