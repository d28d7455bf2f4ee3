import { delaySPerDm } from "../../../services/domain/band.ts";
import type { FoldedCandidate } from "../../../services/domain/folded.ts";
import { variance } from "../../../services/domain/moments.ts";
import { parseDec, parseRa } from "../sky-position.ts";
import { type Pfd, parsePfd, STATS } from "./pfd.ts";
import { trialDm } from "./trial-dm.ts";

const CURVE_DMS = 100;

/** Adds a profile to `sum`, later by the nearest whole number of bins to `turns`. */
function addTurned(sum: Float64Array, profiles: Float64Array, start: number, turns: number): void {
  const bins = sum.length;
  const shift = Math.round((turns - Math.floor(turns)) * bins) % bins;
  for (let bin = 0; bin < bins - shift; bin++) sum[bin + shift]! += profiles[start + bin]!;
  for (let bin = bins - shift; bin < bins; bin++) sum[bin + shift - bins]! += profiles[start + bin]!;
  // A header of nonsense must not pass for a profile of zeros.
  if (Number.isNaN(shift)) sum.fill(Number.NaN);
}

/** The turns by which the best period is ahead of the folded one, `timeS` after the start. */
function turnsAhead({ isBarycentred, barycentric, topocentric, folded: [f, fd, fdd] }: Pfd, timeS: number): number {
  const [p, pd, pdd] = isBarycentred ? barycentric : topocentric;
  if (p === 0) return 0;
  // As prepfold does, convert the derivatives at the folded period. It leaves the second at 0 unless it searched it.
  const offsets = [1 / p - f, -pd * f * f - fd, pdd === 0 ? 0 : (2 * fd * fd) / f - pdd * f * f - fdd] as const;
  return timeS * (offsets[0] + (timeS / 2) * (offsets[1] + (timeS / 3) * offsets[2]));
}

/** Each sub-band's profile at the best period. */
function sumParts(pfd: Pfd): Float64Array {
  const { parts, subbands, bins, cube, stats, sampleS } = pfd;
  const sums = new Float64Array(subbands * bins);
  for (let part = 0, startS = 0; part < parts; part++) {
    const turns = turnsAhead(pfd, startS);
    for (let band = 0; band < subbands; band++) {
      addTurned(sums.subarray(band * bins, (band + 1) * bins), cube, (part * subbands + band) * bins, turns);
    }
    startS += stats[part * subbands * STATS.size + STATS.samples]! * sampleS;
  }
  return sums;
}

/** The profile at a DM. prepfold has aligned each sub-band's channels on its highest. */
function dedisperse(pfd: Pfd, sums: Float64Array, dm: number): Float64Array {
  const { subbands, bins, channels, lowMhz, channelMhz, doppler, folded } = pfd;
  if (subbands === 1) return sums;
  const delayS = (channel: number) => dm * delaySPerDm((lowMhz + channel * channelMhz) * (1 + doppler));
  const profile = new Float64Array(bins);
  for (let band = 0; band < subbands; band++) {
    const lateS = delayS((band + 1) * Math.floor(channels / subbands) - 1) - delayS(channels - 1);
    addTurned(profile, sums, band * bins, -lateS * folded[0]);
  }
  return profile;
}

/** Reduced chi-square against a flat profile, at each DM. */
function chiSquares(pfd: Pfd, sums: Float64Array, dms: Float64Array): Float64Array {
  const { bins, stats, sampleS, folded } = pfd;
  let noise = 0;
  for (let at = STATS.variance; at < stats.length; at += STATS.size) noise += stats[at]!;
  // A sample that is shared between bins makes them less than independent. This is prepfold's fit of by how much.
  const samplesPerBin = 1 / (folded[0] * bins * sampleS);
  const freedom = (bins - 1) * 0.96 * samplesPerBin * (1 + samplesPerBin ** 1.806) ** (-1 / 1.806);
  return dms.map((dm) => (bins * variance(dedisperse(pfd, sums, dm))) / noise / freedom);
}

export function pfdCandidate(name: string, bytes: Buffer): FoldedCandidate {
  const pfd = parsePfd(name, bytes);
  const { dms, subbands, bestDm, barycentric, topocentric, folded } = pfd;
  const sums = sumParts(pfd);
  const hasCurve = subbands > 1 && dms.length > 1;
  const step = (dms.at(-1)! - dms[0]!) / (CURVE_DMS - 1);
  const dmTrials = new Float64Array(hasCurve ? CURVE_DMS : 0).map((_, i) => dms[0]! + i * step);
  return {
    name,
    periodS: barycentric[0] || topocentric[0] || 1 / folded[0],
    dm: subbands > 1 || bestDm > 0 ? bestDm : trialDm(pfd.inputFile),
    raDeg: parseRa(pfd.ra),
    decDeg: parseDec(pfd.dec),
    profile: dedisperse(pfd, sums, bestDm),
    dmTrials,
    dmCurve: chiSquares(pfd, sums, dmTrials),
    dmCurveKind: hasCurve ? "chi2" : "none",
  };
}
