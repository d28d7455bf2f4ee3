import { faintScatter } from "./claim-pulses.ts";
import { arrivalS, type Detection } from "./detection.ts";
import { type Ephemeris, phaseOf } from "./ephemeris.ts";
import { DM_SIGMAS } from "./group-by-dm.ts";
import type { Draft, Scene } from "./scene.ts";
import { rejectedNear } from "./suspects.ts";
import { isInPhase } from "./time-group.ts";

// The model is seldom this sure that a real pulse this bright is none.
const [CLEAR_SNR, CLEAR_SCORE] = [7.5, 0.2];
const REJECTED_PER_ACCEPTED = 2;

/** True where the accepted pulses are the few that slipped through, of a train that the model otherwise rejects. */
export function isPeriodicInterference(scene: Scene, source: Draft, ephemeris: Ephemeris): boolean {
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
