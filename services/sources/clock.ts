import { delaySPerDm } from "../domain/band.ts";
import type { Observation } from "../domain/beam.ts";
import { DAY_S } from "../domain/sky.ts";

/** Turns a beam's times into absolute ones. */
export interface Clock {
  mjdAt(timeS: number, dm: number): number;
  frame: "topocentric" | "barycentric";
  referenceMhz: number | undefined;
}

/** Undefined where the beam's epoch is unknown. `topMhz` is the frequency that its events' times refer to. */
export function createClock({ mjd, barycentric, mjdDm = 0 }: Observation, topMhz?: number): Clock | undefined {
  if (mjd === undefined) return undefined;
  // PRESTO takes a barycentric epoch back to infinite frequency, by the delay at that trial's DM.
  const backSPerDm = barycentric && topMhz ? delaySPerDm(topMhz) : 0;
  return {
    mjdAt: (timeS, dm) => mjd + (timeS - (dm - mjdDm) * backSPerDm) / DAY_S,
    frame: barycentric ? "barycentric" : "topocentric",
    referenceMhz: backSPerDm ? Number.POSITIVE_INFINITY : topMhz,
  };
}
