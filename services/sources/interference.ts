import { faintScatter } from "./claim-pulses.ts";
import { arrivalS, type Detection } from "./detection.ts";
import { type Ephemeris, phaseOf } from "./ephemeris.ts";
import { DM_SIGMAS } from "./group-by-dm.ts";
import { REASONS } from "./reasons.ts";
import type { Draft, Scene } from "./scene.ts";
import { rejectedNear } from "./suspects.ts";
import { isInPhase } from "./time-group.ts";
import { overrule } from "./verdicts.ts";

// The model is seldom this sure that a real pulse this bright is none.
const [CLEAR_SNR, CLEAR_SCORE] = [7.5, 0.2];
const REJECTED_PER_ACCEPTED = 2;

/** True where the accepted pulses are the few that slipped through, of a train that the model otherwise rejects. */
function isPeriodicInterference(scene: Scene, source: Draft, ephemeris: Ephemeris): boolean {
  const turnOf = (pulse: Detection) => phaseOf(ephemeris, arrivalS(pulse, source.dm, scene.sweepSPerDm), pulse).turn;
  const against = rejectedNear(scene, source.dm, 2 * DM_SIGMAS * faintScatter(source, scene.sweepSPerDm)).filter(
    (it) => it.snr >= CLEAR_SNR && it.score < CLEAR_SCORE && isInPhase(scene, source, ephemeris, it),
  );
  const most = REJECTED_PER_ACCEPTED * source.pulses.length;
  if (against.length <= most) return false;
  // Count turns, and only empty ones: a bright pulse sheds fragments, which are rightly rejected.
  const filled = new Set(source.pulses.map(turnOf));
  return new Set(against.map(turnOf).filter((turn) => !filled.has(turn))).size > most;
}

/** Rejects these pulses of a source, and returns what is left of it. */
function without(scene: Scene, source: Draft, barred: Detection[], reason: string): Draft {
  for (const { row } of barred) overrule(scene.candidates, row, reason);
  const pulses = source.pulses.filter(({ row }) => scene.candidates.accepted[row]);
  return { ...source, pulses, ephemeris: undefined, tainted: true };
}

/** Takes from a source the pulses that keep to a period of the reject list, or that are periodic interference. */
export function withoutInterference(scene: Scene, source: Draft, onRejectList: Detection[]): Draft {
  if (onRejectList.length > 0) return without(scene, source, onRejectList, REASONS.rejectList);
  const { ephemeris } = source;
  if (!ephemeris || source.expected || !isPeriodicInterference(scene, source, ephemeris)) return source;
  const inPhase = source.pulses.filter((pulse) => isInPhase(scene, source, ephemeris, pulse));
  return without(scene, source, inPhase, REASONS.periodicInterference);
}
