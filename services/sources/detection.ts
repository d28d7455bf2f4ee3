import { DRIFT_SHARE } from "../domain/band.ts";
import type { Candidates } from "../domain/candidates.ts";
import type { FaintGroups } from "../domain/pulses.ts";

/** A candidate or a faint group. */
export interface Detection {
  /** Its row among the candidates or, if `faint`, among the faint groups. */
  row: number;
  faint: boolean;
  timeS: number;
  dm: number;
  /** How far from the true DM its peak may be expected to lie. */
  dmScatter: number;
  snr: number;
  widthS: number;
  events: number;
  /** 0 for a faint group. */
  score: number;
}

/** Noise moves a peak along the top of its S/N curve, whose width in DM is the pulse's width over the sweep. */
export function dmScatter(widthS: number, snr: number, sweepSPerDm: number): number {
  return (Math.max(widthS, 1e-9) / sweepSPerDm) * (0.05 + 2 / Math.max(snr, 4));
}

export function candidateAt(candidates: Candidates, row: number, sweepSPerDm: number): Detection {
  const widthS = candidates.widthMs[row]! / 1000;
  const snr = candidates.snr[row]!;
  return {
    row,
    faint: false,
    timeS: candidates.timeS[row]!,
    dm: candidates.dm[row]!,
    // The measured error knows the DM step, which may be the coarser.
    dmScatter: Math.max(dmScatter(widthS, snr, sweepSPerDm), candidates.dmError[row]! || 0),
    snr,
    widthS,
    events: candidates.events[row]!,
    score: candidates.score[row]!,
  };
}

export function faintGroupAt(faint: FaintGroups, row: number, sweepSPerDm: number): Detection {
  const widthS = faint.widthS[row]!;
  const snr = faint.snr[row]!;
  return {
    row,
    faint: true,
    timeS: faint.timeS[row]!,
    dm: faint.dm[row]!,
    dmScatter: dmScatter(widthS, snr, sweepSPerDm),
    snr,
    widthS,
    events: faint.events[row]!,
    score: 0,
  };
}

/** The time that the detection would have had in the trial at `dm`. */
export function arrivalS(detection: Pick<Detection, "timeS" | "dm">, dm: number, sweepSPerDm: number): number {
  return detection.timeS + (detection.dm - dm) * sweepSPerDm * DRIFT_SHARE;
}
