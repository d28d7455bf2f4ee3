import type { Core } from "../../wasm-core/src/core.ts";
import { type BinSettings, fitBins } from "../../wasm-core/src/pulses/bins.ts";
import {
  collectGroups,
  type Groups,
  measureExtents,
  rankPulses,
  readMembers,
} from "../../wasm-core/src/pulses/groups.ts";
import {
  type LoadedBeam,
  pickEvents,
  readTrialStarts,
  setPlan,
  setSweep,
  withBeam,
} from "../../wasm-core/src/pulses/loaded-beam.ts";
import { sweepSPerDm } from "../domain/band.ts";
import { type Beam, createClusters } from "../domain/beam.ts";
import { invalid } from "../domain/error.ts";
import type { FaintGroups, IdentifySettings, Pulses } from "../domain/pulses.ts";
import { checkBeam } from "./check-beam.ts";
import { groupAsPaper, groupByPeaks } from "./group-events.ts";
import { inferPlan } from "./infer-plan.ts";
import { measureSweep } from "./measure-sweep.ts";
import { PAPER_DEFAULTS, paperSettings } from "./settings.ts";

// Noise passes this many times in any beam, so only a source can vouch for a fainter group.
const LEAST_CANDIDATE_SNR = 6;

// A bin rises or falls if the S/N changes by a fiftieth of the peak within one width of the pulse.
const TRENDS: BinSettings = { weight: PAPER_DEFAULTS.binWeight, slopeThreshold: 0.02, scaleFree: true };

/** Gives a loaded beam its DM plan and its sweep. */
function prepare(loaded: LoadedBeam, beam: Beam) {
  const row = loaded.invalidRow;
  if (row >= 0) {
    throw invalid(`beam.events.${Number.isFinite(loaded.events.dm[row]) ? "time_s" : "dm"}: row ${row} is not finite`);
  }
  const trialDms = inferPlan(loaded, beam.trialDms);
  setPlan(loaded, trialDms);
  const { centreMhz, bandwidthMhz } = beam;
  const sweep = centreMhz && bandwidthMhz ? sweepSPerDm(centreMhz, bandwidthMhz) : measureSweep(loaded, trialDms);
  setSweep(loaded, sweep);
  return { trialDms, trialStart: readTrialStarts(loaded), sweepSPerDm: sweep };
}

function faintGroups(loaded: LoadedBeam, { bright, peak, start }: Groups): FaintGroups {
  const events = start.slice(bright + 1);
  for (let i = 0; i < events.length; i++) events[i]! -= start[bright + i]!;
  return { ...pickEvents(loaded, peak.subarray(bright)), events };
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
      ...rankPulses(loaded, groups, clusters),
      clusters: settings.listClusters
        ? measureExtents(loaded, paper ? collectGroups(loaded, clusters, 0) : groups)
        : createClusters(0),
      bins: fitBins(loaded, groups, TRENDS),
      faint: faintGroups(loaded, groups),
      counts: { read, unusable, repeated, inCandidates: members.length, faint: events.dm.length - members.length },
    };
  });
}
