import type { Core } from "../../wasm-core/src/core.ts";
import { describePulses as runKernel } from "../../wasm-core/src/pulses/describe-pulses.ts";
import { listSeenDms, pickEvents, setPlan, setSweep, withBeam } from "../../wasm-core/src/pulses/loaded-beam.ts";
import { createEvents } from "../domain/beam.ts";
import { type Candidates, candidateId, createCandidates, FEATURES_VERSION } from "../domain/candidates.ts";
import { invalid } from "../domain/error.ts";
import type { Pulses } from "../domain/pulses.ts";
import { numberColumn } from "../domain/table.ts";
import { checkPulses } from "./check-pulses.ts";

function measure(core: Core, pulses: Pulses) {
  return withBeam(core, "measureFeatures", pulses.events, (loaded) => {
    if (loaded.events !== pulses.events) throw invalid("pulses.events: must be usable, and sorted by DM and time");
    if (loaded.trialDms !== pulses.trialDms) {
      if (!listSeenDms(loaded, pulses.trialDms.length))
        throw invalid("pulses.trial_dms: lacks some of the events' DMs");
      setPlan(loaded, pulses.trialDms);
    }
    setSweep(loaded, pulses.sweepSPerDm);
    const measured = runKernel(loaded, pulses);
    if (measured.badPulse !== undefined) {
      throw invalid(`pulses.members: those of pulse ${measured.badPulse} must be events, in ascending order`);
    }
    return { ...measured, peaks: pickEvents(loaded, pulses.peak) };
  });
}

/** The kernel names the features as it writes them, so a beam without pulses gets the names from a made-up one. */
function featureNames(core: Core, pulses: Pulses): string[] {
  const one = Uint32Array.of(1);
  const { features } = measure(core, {
    ...pulses,
    events: { ...createEvents(1), snr: Float32Array.of(1) },
    trialDms: Float32Array.of(0),
    peak: Uint32Array.of(0),
    memberStart: Uint32Array.of(0, 1),
    members: Uint32Array.of(0),
    clusterRank: one,
    pulseRank: one,
    bins: { ...pulses.bins, start: Uint32Array.of(0, 0) },
  });
  return features.map(({ name }) => name);
}

/** Makes a candidate, with its features, of each pulse. */
export function describePulses(core: Core, pulses: Pulses): Candidates {
  checkPulses(pulses);
  const { beam, peak, memberStart } = pulses;
  if (peak.length === 0) {
    const columns = featureNames(core, pulses).map((name) => numberColumn(name, new Float64Array(0)));
    return createCandidates(beam, { features: { columns }, featuresVersion: FEATURES_VERSION });
  }
  const { dmError, features, peaks } = measure(core, pulses);
  const { timeS, dm, snr, widthS, sample } = peaks;
  return createCandidates(beam, {
    id: Array.from(dm, (trialDm, pulse) => candidateId(beam, trialDm, sample[pulse]!)),
    timeS,
    dm,
    dmError: dmError.map((error) => Math.round(error * 1000) / 1000),
    snr,
    widthMs: widthS.map((boxcarS) => Math.round(boxcarS * 1e7) / 1e4),
    events: peak.map((_, pulse) => memberStart[pulse + 1]! - memberStart[pulse]!),
    features: { columns: features.map(({ name, numbers }) => numberColumn(name, numbers)) },
    featuresVersion: FEATURES_VERSION,
  });
}
