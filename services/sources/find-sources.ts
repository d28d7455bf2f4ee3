import type * as pb from "../../proto/generated/pulsift/v1/sources_pb.ts";
import { sweepSPerDm as sweepOfBand, USUAL_SWEEP_S_PER_DM } from "../domain/band.ts";
import { type Candidates, DEFAULT_THRESHOLD } from "../domain/candidates.ts";
import type { Plain } from "../domain/plain.ts";
import type { BeamFindings } from "../domain/sources.ts";
import type { CallContext } from "../runtime/service.ts";
import { claimByDm, claimByPhase } from "./claim-pulses.ts";
import { createClock } from "./clock.ts";
import { candidateAt, type Detection } from "./detection.ts";
import { draftSources } from "./draft-sources.ts";
import { type FaintClaim, insertFaint } from "./insert-faint.ts";
import { withoutInterference } from "./interference.ts";
import { judgeListed } from "./judge-listed.ts";
import { locateCandidates, locateSource } from "./locate.ts";
import { createMatcher } from "./match-catalog.ts";
import { REASONS } from "./reasons.ts";
import { applyRules } from "./reject-rules.ts";
import type { Draft, Scene } from "./scene.ts";
import { tallySources } from "./tally-sources.ts";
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

function claimsOf(scene: Scene, source: Draft): { claimed: Detection[]; reason: string } {
  if (source.ephemeris) return { claimed: claimByPhase(scene, source, source.ephemeris), reason: REASONS.sourcePhase };
  const vouches = !source.tainted && source.pulses.length >= (source.expected ? 1 : PULSES_TO_CLAIM);
  return { claimed: vouches ? claimByDm(scene, source) : [], reason: REASONS.sourceDm };
}

/** Accepts the rejected candidates that the sources claim, and returns the faint groups. The first claim holds. */
function claimAll(scene: Scene, drafts: Map<string, Draft>): FaintClaim[] {
  const { candidates } = scene;
  const faintClaims = new Map<number, FaintClaim>();
  for (const [source, draft] of drafts) {
    scene.checkpoint();
    const { claimed, reason } = claimsOf(scene, draft);
    for (const group of claimed) {
      if (group.faint) {
        if (!faintClaims.has(group.row)) faintClaims.set(group.row, { group, reason, source });
      } else {
        candidates.accepted[group.row] = true;
        candidates.reason[group.row] = reason;
        candidates.source[group.row] = source;
      }
    }
  }
  return [...faintClaims.values()];
}

/** The candidates to work on: the earlier stages', or those that the search listed. */
function startingCandidates(request: FindSourcesRequest): Candidates {
  const { candidates, listed, centreMhz, bandwidthMhz, threshold = DEFAULT_THRESHOLD } = request;
  const ofBand = centreMhz && bandwidthMhz && sweepOfBand(centreMhz, bandwidthMhz);
  if (listed.dm.length > 0) return judgeListed(candidates.beam, listed, ofBand, threshold);
  const pulse = new Uint32Array(candidates.id.length).map((_, row) => row);
  return { ...candidates, pulse, sweepSPerDm: ofBand ?? (request.sweepSPerDm || USUAL_SWEEP_S_PER_DM) };
}

/** The chain's last stage, for one beam. */
export function findSources(request: FindSourcesRequest, { core, checkpoint }: CallContext): BeamFindings {
  const { faint, observation, settings, centreMhz, bandwidthMhz } = request;
  const candidates = withOwnVerdicts(startingCandidates(request));
  const { beam } = candidates;
  const topMhz = observation.topChannelMhz ?? (centreMhz && bandwidthMhz && centreMhz + bandwidthMhz / 2);
  const clock = createClock(observation, topMhz);
  const { isBarred, barredByPeriod } = applyRules(settings.reject, beam, observation, clock);
  const scene: Scene = { core, checkpoint, candidates, faint, isBarred, sweepSPerDm: candidates.sweepSPerDm! };

  const drafts = new Map<string, Draft>();
  for (const whole of draftSources(scene, acceptedPulses(scene), settings)) {
    checkpoint();
    const draft = withoutInterference(scene, whole, barredByPeriod(scene, whole));
    const plainName = `${beam}_DM${draft.dm.toFixed(1)}`;
    const name = drafts.has(plainName) ? `${plainName}_${drafts.size + 1}` : plainName;
    drafts.set(name, draft);
    for (const { row } of draft.pulses) candidates.source[row] = name;
  }

  const faintClaims = settings.claims === false ? [] : claimAll(scene, drafts);
  const located = locateCandidates(insertFaint(candidates, faint, faintClaims), observation, clock);
  const sources = tallySources(
    located,
    [...drafts].map(([name, draft]) => locateSource(draft, name, beam, observation)),
  );
  if (sources.length === 0 || settings.catalog.name.length === 0) return { candidates: located, sources };
  const match = createMatcher(settings.catalog);
  return { candidates: located, sources: sources.map((source) => ({ ...source, known: match(source) })) };
}
