import { USUAL_SWEEP_S_PER_DM } from "../domain/band.ts";
import type { Candidates } from "../domain/candidates.ts";
import { firstAtLeast } from "../domain/sorted.ts";
import { arrivalS } from "./detection.ts";

// Beams see one pulse within this time and this share of its DM, beside what its width allows.
const [SLACK_S, DM_SHARE] = [0.005, 0.02];
// Nothing that peaks further off than this is looked at.
const REACH_S = 1;

/** A candidate, among those of all the beams of a pointing. */
export interface Sight {
  beam: Candidates;
  row: number;
  timeS: number;
  dm: number;
  snr: number;
  /** The time that it covers before and after its peak. */
  beforeS: number;
  afterS: number;
}

function sightsOf(beam: Candidates): Sight[] {
  return Array.from(beam.timeS, (timeS, row) => {
    const halfS = beam.widthMs[row]! / 2000;
    const beforeS = Math.max(halfS, timeS - (beam.startTimeS[row] ?? timeS));
    const afterS = Math.max(halfS, (beam.stopTimeS[row] ?? timeS) - timeS);
    return { beam, row, timeS, dm: beam.dm[row]!, snr: beam.snr[row]!, beforeS, afterS };
  });
}

/** All candidates of the beams, in order of time. */
export function mergeSights(beams: Candidates[]): Sight[] {
  return beams.flatMap(sightsOf).sort((a, b) => a.timeS - b.timeS);
}

/** The candidates of other beams that come at the same time and DM as `own`, the nearest in time first. */
export function coincident(sights: Sight[], own: Sight): Sight[] {
  const sweepSPerDm = own.beam.sweepSPerDm || USUAL_SWEEP_S_PER_DM;
  const lateS = (other: Sight) => arrivalS(other, own.dm, sweepSPerDm) - own.timeS;
  const placeOf = (timeS: number) => firstAtLeast(sights.length, (at) => sights[at]!.timeS, timeS);
  const found: Sight[] = [];
  for (let at = placeOf(own.timeS - REACH_S), end = placeOf(own.timeS + REACH_S); at < end; at++) {
    const other = sights[at]!;
    const smearDm = (own.beforeS + own.afterS + other.beforeS + other.afterS) / sweepSPerDm;
    if (other.beam === own.beam || Math.abs(other.dm - own.dm) > DM_SHARE * own.dm + smearDm) continue;
    const late = lateS(other);
    if (late <= own.afterS + other.beforeS + SLACK_S && -late <= own.beforeS + other.afterS + SLACK_S)
      found.push(other);
  }
  return found.sort((a, b) => Math.abs(lateS(a)) - Math.abs(lateS(b)));
}
