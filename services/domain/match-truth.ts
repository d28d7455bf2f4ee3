import { firstAtLeast } from "./sorted.ts";

/** A pulse that is known to be in a beam: a row of truth.csv. */
export interface KnownPulse {
  timeS: number;
  dm: number;
  /** That of its brightest event. */
  snr: number;
  timeTolS: number;
  dmTol: number;
}

/** In the result of `matchTruth`: a candidate on no pulse, and a further candidate on a pulse that has one. */
export const UNMATCHED = -1;
export const DUPLICATE = -2;

interface Places {
  timeS: ArrayLike<number>;
  dm: ArrayLike<number>;
  snr: ArrayLike<number>;
}

/**
 * For each candidate of one beam, the index of the known pulse that it is, or UNMATCHED or DUPLICATE. Brightest
 * first, each pulse takes the free candidate within its tolerances whose S/N is nearest to its own.
 */
export function matchTruth(truth: readonly KnownPulse[], { timeS, dm, snr }: Places): Int32Array {
  const matches = new Int32Array(timeS.length).fill(UNMATCHED);
  const byTime = Array.from(matches.keys()).sort((a, b) => timeS[a]! - timeS[b]!);
  for (const index of Array.from(truth.keys()).sort((a, b) => truth[b]!.snr - truth[a]!.snr)) {
    const pulse = truth[index]!;
    let low = firstAtLeast(byTime.length, (at) => timeS[byTime[at]!]!, pulse.timeS - pulse.timeTolS);
    let best: number | undefined;
    for (; low < byTime.length && timeS[byTime[low]!]! <= pulse.timeS + pulse.timeTolS; low++) {
      const row = byTime[low]!;
      if (matches[row]! >= 0 || Math.abs(dm[row]! - pulse.dm) > pulse.dmTol) continue;
      matches[row] = DUPLICATE;
      if (best === undefined || Math.abs(snr[row]! - pulse.snr) < Math.abs(snr[best]! - pulse.snr)) best = row;
    }
    if (best !== undefined) matches[best] = index;
  }
  return matches;
}
