import type { Core } from "../../wasm-core/src/core.ts";
import { type BinSettings, fitBins } from "../../wasm-core/src/pulses/bins.ts";
import { groupsOf } from "../../wasm-core/src/pulses/grouping.ts";
import { collectGroups, type Groups, measureExtents, readMembers } from "../../wasm-core/src/pulses/groups.ts";
import {
  type LoadedBeam,
  listSeenDms,
  readWidthsAndTrials,
  setPlan,
  setSweep,
  withBeam,
} from "../../wasm-core/src/pulses/loaded-beam.ts";
import { sweepSPerDm } from "../domain/band.ts";
import type { Beam, Events } from "../domain/beam.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { pick } from "../domain/pick.ts";
import type { FaintGroups, IdentifySettings, Pulses } from "../domain/pulses.ts";
import { checkBeam } from "./check-beam.ts";
import { groupAsPaper, groupByPeaks } from "./group-events.ts";
import { inferPlan } from "./infer-plan.ts";
import { measureSweep } from "./measure-sweep.ts";
import { rankPulses } from "./rank-pulses.ts";
import { PAPER_DEFAULTS, paperSettings } from "./settings.ts";

// Noise passes this many times in any beam, so only a source can vouch for a fainter group.
const LEAST_CANDIDATE_SNR = 6;

// A bin rises or falls if the S/N changes by a twentieth of the peak within one width of the pulse.
const TRENDS: BinSettings = { weight: PAPER_DEFAULTS.binWeight, slopeThreshold: 0.05, scaleFree: true };

/** Gives a loaded beam its DM plan and its sweep. */
function prepare(loaded: LoadedBeam, beam: Beam) {
  const row = loaded.invalidRow;
  if (row >= 0) {
    throw invalid(`beam.events.${Number.isFinite(loaded.events.dm[row]) ? "time_s" : "dm"}: row ${row} is not finite`);
  }
  const seenDms = listSeenDms(loaded, LIMITS.trialsInBeam);
  const trialDms = seenDms && inferPlan(seenDms, beam.trialDms);
  if (!trialDms || trialDms.length > LIMITS.trialsInBeam) {
    throw invalid(`beam.events.dm: over the limit of ${LIMITS.trialsInBeam} DM trials. Is this column the trial DM?`);
  }
  setPlan(loaded, trialDms);
  const { widthS, trial } = readWidthsAndTrials(loaded);
  const sweep =
    beam.centreMhz && beam.bandwidthMhz
      ? sweepSPerDm(beam.centreMhz, beam.bandwidthMhz)
      : measureSweep(loaded, trialDms, trial, widthS);
  setSweep(loaded, sweep);
  return { trialDms, widthS, trial, sweepSPerDm: sweep };
}

function faintGroups(events: Events, widthS: Float32Array, { bright, peak, start }: Groups): FaintGroups {
  const peaks = peak.subarray(bright);
  return {
    timeS: pick(events.timeS, peaks),
    dm: pick(events.dm, peaks),
    snr: pick(events.snr, peaks),
    widthS: pick(widthS, peaks),
    sample: pick(events.sample, peaks),
    events: peaks.map((_, i) => start[bright + i + 1]! - start[bright + i]!),
  };
}

/** Finds the single pulses in one beam. */
export function identifyPulses(core: Core, beam: Beam, settings: IdentifySettings): Pulses {
  checkBeam(beam);
  const paper = paperSettings(settings);
  return withBeam(core, "groupEvents", beam.events, (loaded) => {
    const { events, unusable, repeated } = loaded;
    const plan = prepare(loaded, beam);
    const given = beam.hasClusters || beam.clusters.startDm.length > 0 ? beam.clusters : undefined;
    const { peaks, clusters } = paper ? groupAsPaper(loaded, given, paper) : groupByPeaks(loaded, given);
    const groups = collectGroups(loaded, peaks, LEAST_CANDIDATE_SNR);
    const peak = groups.peak.slice(0, groups.bright);
    const members = readMembers(loaded, groups);
    const read = beam.events.dm.length;
    return {
      beam: beam.name,
      events,
      ...plan,
      peak,
      memberStart: groups.start.slice(0, groups.bright + 1),
      members,
      ...rankPulses(events.snr, peak, groupsOf(loaded, clusters, peak)),
      clusters: measureExtents(loaded, paper ? collectGroups(loaded, clusters, 0) : groups),
      bins: fitBins(loaded, groups, TRENDS),
      faint: faintGroups(events, plan.widthS, groups),
      counts: { read, unusable, repeated, inCandidates: members.length, faint: events.dm.length - members.length },
    };
  });
}
