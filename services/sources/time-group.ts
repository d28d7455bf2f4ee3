import type { PeriodSearch } from "../../wasm-core/src/sources/search-period.ts";
import { faintScatter } from "./claim-pulses.ts";
import { arrivalS, type Detection } from "./detection.ts";
import { type Ephemeris, findEphemeris, PHASE_SIGMAS, phaseOf } from "./ephemeris.ts";
import type { DmGroup } from "./group-by-dm.ts";
import type { Draft, Scene } from "./scene.ts";
import { likeness, suspectsNear } from "./suspects.ts";

const [MOST_FALSE_ALARM, HINT_FALSE_ALARM] = [1e-3, 0.5];
// Seven pulses fall on even turns once in 64 times, so a period takes about that many.
const MOST_RIVAL_SHARE = 0.02;
// The chance that an accepted pulse, or a suspect, has nothing to do with the period.
const [ACCEPTED_DOUBT, SUSPECT_DOUBT] = [0.1, 0.6];
const FEWEST_PULSES = 3;
const [MOST_WITNESSES, MOST_WITNESSES_AT_GIVEN_PERIOD] = [8, 48];

/** Whether the period may be told: it is neither chance nor, within reason, a multiple or an alias of the true one. */
export function isSecure(ephemeris: Ephemeris | undefined): ephemeris is Ephemeris {
  return (
    ephemeris !== undefined && ephemeris.falseAlarm <= MOST_FALSE_ALARM && ephemeris.rivalShare <= MOST_RIVAL_SHARE
  );
}

export function isInPhase(scene: Scene, group: DmGroup, ephemeris: Ephemeris, pulse: Detection): boolean {
  const { missS, sigmaS } = phaseOf(ephemeris, arrivalS(pulse, group.dm, scene.sweepSPerDm), pulse);
  return Math.abs(missS) <= PHASE_SIGMAS * sigmaS;
}

/** The ephemeris, unless chance may explain it. */
export function proven(ephemeris: Ephemeris | undefined): Ephemeris | undefined {
  return ephemeris && ephemeris.falseAlarm <= MOST_FALSE_ALARM ? ephemeris : undefined;
}

/** The likeliest ephemeris of a group's pulses and of any witnesses. */
export function timePulses(scene: Scene, group: DmGroup, given?: PeriodSearch["given"], witnesses: Detection[] = []) {
  const arrivals = [...group.pulses, ...witnesses].map((pulse, index) => ({
    timeS: arrivalS(pulse, group.dm, scene.sweepSPerDm),
    widthS: pulse.widthS,
    snr: pulse.snr,
    doubt: index < group.pulses.length ? ACCEPTED_DOUBT : SUSPECT_DOUBT,
  }));
  return findEphemeris(scene.core, arrivals, given);
}

function bestSuspects(scene: Scene, group: Draft, count: number): Detection[] {
  const sigmaDm = faintScatter(group, scene.sweepSPerDm);
  const fit = (suspect: Detection) => likeness(group, suspect) - ((suspect.dm - group.dm) / sigmaDm) ** 2 / 2;
  return suspectsNear(scene, group.dm, 2 * sigmaDm)
    .sort((a, b) => fit(b) - fit(a))
    .slice(0, count);
}

/** Finds a group's ephemeris. Where its own pulses are too few for a secure one, the best suspects at its DM join in. */
export function timeGroup(scene: Scene, group: Draft, given?: PeriodSearch["given"]): Ephemeris | undefined {
  if (!group.expected && group.pulses.length < FEWEST_PULSES) return undefined;
  const hint = timePulses(scene, group, given);
  const alone = proven(hint);
  if (isSecure(alone) || (!given && !(hint && hint.falseAlarm < HINT_FALSE_ALARM))) return alone;
  const witnesses = bestSuspects(scene, group, given ? MOST_WITNESSES_AT_GIVEN_PERIOD : MOST_WITNESSES);
  const helped = witnesses.length > 0 ? proven(timePulses(scene, group, given, witnesses)) : undefined;
  if (!helped) return alone;
  // Suspects may have a period of their own, which is interference's.
  const agreeing = group.pulses.filter((pulse) => isInPhase(scene, group, helped, pulse)).length;
  return given || agreeing >= 0.75 * group.pulses.length ? helped : alone;
}
