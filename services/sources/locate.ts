import type { Observation } from "../domain/beam.ts";
import type { Candidates } from "../domain/candidates.ts";
import type { Source } from "../domain/sources.ts";
import type { Clock } from "./clock.ts";
import { NO_MATCH } from "./match-catalog.ts";
import type { Draft } from "./scene.ts";
import { isSecure } from "./time-group.ts";

/** Makes a source of a draft, with its place on the sky. `tallySources` then counts its pulses. */
export function locateSource(draft: Draft, name: string, beam: string, observation: Observation): Source {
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
export function locateCandidates(
  candidates: Candidates,
  observation: Observation,
  clock: Clock | undefined,
): Candidates {
  const { raDeg, decDeg, radiusDeg, milkyWayDm } = observation;
  const { timeS, dm } = candidates;
  const mjd = clock ? timeS.map((value, row) => clock.mjdAt(value, dm[row]!)) : new Float64Array(0);
  return {
    ...candidates,
    ...{ mjd, mjdFrame: clock?.frame, referenceMhz: clock?.referenceMhz, raDeg, decDeg, radiusDeg },
    beyondMilkyWay: milkyWayDm === undefined ? [] : Array.from(dm, (value) => value > milkyWayDm),
  };
}
