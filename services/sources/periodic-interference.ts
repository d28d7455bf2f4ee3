import { faintScatter } from "./claim-pulses.ts";
import type { Ephemeris } from "./ephemeris.ts";
import { DM_SIGMAS } from "./group-by-dm.ts";
import type { Draft, Scene } from "./scene.ts";
import { suspectsNear } from "./suspects.ts";
import { isInPhase } from "./time-group.ts";

// The model is seldom this sure that a real pulse this bright is none.
const [CLEAR_SNR, CLEAR_SCORE] = [7.5, 0.2];

/** True where the accepted pulses are the few that slipped through, of a train that the model otherwise rejects. */
export function isPeriodicInterference(scene: Scene, source: Draft, ephemeris: Ephemeris): boolean {
  const reachDm = 2 * DM_SIGMAS * faintScatter(source, scene.sweepSPerDm);
  const against = suspectsNear(scene, source.dm, reachDm).filter(
    (suspect) =>
      suspect.snr >= CLEAR_SNR && suspect.score < CLEAR_SCORE && isInPhase(scene, source, ephemeris, suspect),
  );
  return against.length > source.pulses.length;
}
