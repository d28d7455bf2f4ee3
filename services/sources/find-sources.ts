import type * as pb from "../../proto/generated/pulsift/v1/sources_pb.ts";
import { sweepSPerDm as sweepOfBand, USUAL_SWEEP_S_PER_DM } from "../domain/band.ts";
import type { Observation } from "../domain/beam.ts";
import { type Candidates, DEFAULT_THRESHOLD } from "../domain/candidates.ts";
import type { Plain } from "../domain/plain.ts";
import type { BeamFindings, Source } from "../domain/sources.ts";
import type { CallContext } from "../runtime/service.ts";
import { claimByDm, claimByPhase } from "./claim-pulses.ts";
import { type Clock, createClock } from "./clock.ts";
import { candidateAt, type Detection } from "./detection.ts";
import { draftSources } from "./draft-sources.ts";
import { type FaintClaim, insertFaint } from "./insert-faint.ts";
import { judgeListed } from "./judge-listed.ts";
import { createMatcher, NO_MATCH } from "./match-catalog.ts";
import { isPeriodicInterference } from "./periodic-interference.ts";
import { REASONS } from "./reasons.ts";
import { applyRules } from "./reject-rules.ts";
import type { Draft, Scene } from "./scene.ts";
import { tallySources } from "./tally-sources.ts";
import { isInPhase, isSecure } from "./time-group.ts";
import { overrule, withOwnVerdicts } from "./verdicts.ts";

export type FindSourcesRequest = Plain<pb.FindSourcesRequest>;

// Fewer pulses than this at one DM may be chance, and vouch for nothing.
const PULSES_TO_CLAIM = 3;

/** Rejects what the reject list covers, and returns the accepted pulses that are left. */
function acceptedPulses({ candidates, sweepSPerDm, isBarred }: Scene): Detection[] {
  const pulses: Detection[] = [];
  const { accepted, timeS, dm } = candidates;
  for (let row = accepted.indexOf(true); row >= 0; row = accepted.indexOf(true, row + 1)) {
    if (isBarred(timeS[row]!, dm[row]!)) overrule(candidates, row, REASONS.rejectList);
    else pulses.push(candidateAt(candidates, row, sweepSPerDm));
  }
  return pulses;
}

/** Rejects the pulses of a source that are interference, and returns what is left of it. */
function withoutInterference(scene: Scene, source: Draft, listed: Detection[]): Draft {
  const { ephemeris } = source;
  const unlisted = listed.length === 0 && ephemeris && !source.expected;
  const barred =
    unlisted && isPeriodicInterference(scene, source, ephemeris)
      ? source.pulses.filter((pulse) => isInPhase(scene, source, ephemeris, pulse))
      : listed;
  if (barred.length === 0) return source;
  for (const { row } of barred)
    overrule(scene.candidates, row, unlisted ? REASONS.periodicInterference : REASONS.rejectList);
  const pulses = source.pulses.filter(({ row }) => scene.candidates.accepted[row]);
  return { ...source, pulses, ephemeris: undefined, tainted: true };
}

function claimsOf(scene: Scene, source: Draft): { claimed: Detection[]; reason: string } {
  if (source.ephemeris) return { claimed: claimByPhase(scene, source, source.ephemeris), reason: REASONS.sourcePhase };
  const vouches = !source.tainted && source.pulses.length >= (source.expected ? 1 : PULSES_TO_CLAIM);
  return { claimed: vouches ? claimByDm(scene, source) : [], reason: REASONS.sourceDm };
}

/** All of a source but what `tallySources` counts. */
function describe(draft: Draft, name: string, beam: string, observation: Observation): Source {
  const { dm, dmError, ephemeris } = draft;
  const { raDeg, decDeg, radiusDeg, milkyWayDm } = observation;
  const period = isSecure(ephemeris) ? ephemeris : undefined;
  return {
    ...{ name, beam, dm, dmError, raDeg, decDeg, radiusDeg },
    ...{ pulses: 0, claimed: 0, maxSnr: 0, brightestId: "", timeS: 0, widthMs: 0, known: NO_MATCH },
    periodS: period?.periodS,
    periodErrorS: period?.periodErrorS,
    periodFalseAlarm: period?.falseAlarm,
    beyondMilkyWay: milkyWayDm === undefined ? undefined : dm > milkyWayDm,
  };
}

/** Gives the candidates their absolute time and their place on the sky. */
function locate(candidates: Candidates, observation: Observation, clock: Clock | undefined): Candidates {
  const { raDeg, decDeg, radiusDeg, milkyWayDm } = observation;
  const { timeS, dm } = candidates;
  const mjd = clock ? timeS.map((value, row) => clock.mjdAt(value, dm[row]!)) : new Float64Array(0);
  return {
    ...candidates,
    ...{ mjd, mjdFrame: clock?.frame, referenceMhz: clock?.referenceMhz, raDeg, decDeg, radiusDeg },
    beyondMilkyWay: milkyWayDm === undefined ? [] : Array.from(dm, (value) => value > milkyWayDm),
  };
}

/** The chain's last stage, for one beam. */
export function findSources(request: FindSourcesRequest, { core, checkpoint }: CallContext): BeamFindings {
  const { faint, listed, observation, settings, centreMhz, bandwidthMhz } = request;
  const { beam } = request.candidates;
  const hasBand = centreMhz !== undefined && bandwidthMhz !== undefined;
  const sweepSPerDm = hasBand ? sweepOfBand(centreMhz, bandwidthMhz) : request.sweepSPerDm || USUAL_SWEEP_S_PER_DM;
  const clock = createClock(
    observation,
    observation.topChannelMhz ?? (hasBand ? centreMhz + bandwidthMhz / 2 : undefined),
  );
  const rules = applyRules(settings.reject, beam, observation, clock);
  const candidates = withOwnVerdicts(
    listed.dm.length > 0
      ? judgeListed(beam, listed, hasBand ? sweepSPerDm : undefined, request.threshold ?? DEFAULT_THRESHOLD)
      : {
          ...request.candidates,
          sweepSPerDm,
          pulse: new Uint32Array(request.candidates.id.length).map((_, row) => row),
        },
  );
  const scene: Scene = {
    core,
    checkpoint,
    candidates,
    faint,
    sweepSPerDm: candidates.sweepSPerDm!,
    isBarred: rules.isBarred,
  };

  const sources = new Map<string, Source>();
  const faintClaims = new Map<number, FaintClaim>();
  for (const whole of draftSources(scene, acceptedPulses(scene), settings)) {
    checkpoint();
    const draft = withoutInterference(scene, whole, rules.barredByPeriod(scene, whole));
    let name = `${beam}_DM${draft.dm.toFixed(1)}`;
    while (sources.has(name)) name += "b";
    sources.set(name, describe(draft, name, beam, observation));
    for (const { row } of draft.pulses) candidates.source[row] = name;
    const { claimed, reason } = claimsOf(scene, draft);
    for (const group of claimed) {
      if (group.faint) {
        if (!faintClaims.has(group.row)) faintClaims.set(group.row, { group, reason, source: name });
      } else if (candidates.source[group.row] === "") {
        [candidates.accepted[group.row], candidates.reason[group.row], candidates.source[group.row]] = [
          true,
          reason,
          name,
        ];
      }
    }
  }

  const located = locate(insertFaint(candidates, faint, [...faintClaims.values()]), observation, clock);
  const found = tallySources(located, [...sources.values()]);
  const match = found.length > 0 && createMatcher(settings.catalog);
  return { candidates: located, sources: match ? found.map((source) => ({ ...source, known: match(source) })) : [] };
}
