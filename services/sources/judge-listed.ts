import { delaySPerDm, USUAL_SWEEP_S_PER_DM } from "../domain/band.ts";
import type { ListedCandidates } from "../domain/beam.ts";
import { candidateId, createCandidates, NO_PULSE } from "../domain/candidates.ts";
import { pickRows } from "../domain/pick.ts";
import { dmScatter } from "./detection.ts";
import { REASONS } from "./reasons.ts";

// Among a beam's 1e10 or so trials, noise reaches the first S/N several times, and the second in one beam of 3,000.
const [NOISE_SNR, EVEN_SNR] = [6, 7.5];
// Undispersed interference peaks at any DM whose sweep is within a few of its widths.
const EVEN_SWEEP_WIDTHS = 3;
// This many unrelated candidates of like S/N, within this time, make a storm.
const [EVEN_CROWD, CROWD_S] = [3, 1];
const LIKE_SNR_SHARE = 0.85;
// The sweep may be only a guess, good to this share.
const SWEEP_DOUBT = 0.5;
// Keeps a storm linear.
const MOST_NEIGHBOURS = 64;

/** From 0 at 0, through a half at 1, towards 1. */
const soften = (value: number) => (value > 0 ? 1 / (1 + value ** -2) : 0);

const sweepBetween = (lowMhz: number, highMhz: number) => Math.abs(delaySPerDm(lowMhz) - delaySPerDm(highMhz));

/** Where no band is given, it is at least as wide as all that the candidates show in. */
function sweepOfAll({ lowMhz, highMhz }: ListedCandidates): number {
  const ends = [...lowMhz, ...highMhz].sort((a, b) => a - b);
  return sweepBetween(ends[0]!, ends.at(-1)!) || USUAL_SWEEP_S_PER_DM;
}

/** Whether a row lies in the bow tie of a brighter one, and how many other rows of like S/N are near it. */
function lookAround({ timeS, dm, snr, widthS }: ListedCandidates, row: number, sweepSPerDm: number) {
  let crowd = 0;
  let isFragment = false;
  for (const step of [-1, 1]) {
    for (let other = row + step; other >= 0 && other < dm.length; other += step) {
      if (Math.abs(other - row) > MOST_NEIGHBOURS) break;
      const lateS = timeS[row]! - timeS[other]!;
      // At a wrong DM, a pulse is smeared over the sweep of the error: earlier if the DM is too high.
      const smearS = (dm[other]! - dm[row]!) * sweepSPerDm;
      const slackS = (widthS[row]! + widthS[other]!) / 2 + SWEEP_DOUBT * Math.abs(smearS);
      const inBowTie = lateS >= Math.min(smearS, 0) - slackS && lateS <= Math.max(smearS, 0) + slackS;
      const mostSnr = NOISE_SNR / 2 + snr[other]! * Math.sqrt(widthS[other]! / (widthS[other]! + Math.abs(smearS) / 2));
      const isBrighter = snr[other]! > snr[row]! || (snr[other] === snr[row] && other < row);
      if (isBrighter && inBowTie && snr[row]! <= mostSnr) isFragment = true;
      // A source's own pulses are no crowd.
      const sameDm = Math.abs(smearS) <= widthS[row]! + widthS[other]!;
      const isLike = snr[other]! >= Math.max(LIKE_SNR_SHARE * snr[row]!, EVEN_SNR);
      if (!sameDm && isLike && Math.abs(lateS) <= CROWD_S) crowd++;
    }
  }
  return { crowd, isFragment };
}

/** The score, as the product of what each test allows, and the test that allows least. */
function judge(listed: ListedCandidates, row: number, sweepSPerDm: number): [number, string] {
  const { snr, dm, widthS, members, lowMhz, highMhz } = listed;
  const { crowd, isFragment } = lookAround(listed, row, sweepSPerDm);
  if (isFragment) return [0, REASONS.listedFragment];
  // A real pulse shows in neighbouring trials and boxcars too, so a lone detection must be brighter.
  const support = members.length > 0 ? 1 - 0.5 / Math.max(members[row]!, 1) : 1;
  // Over the part of the band that it shows in: interference narrow in frequency fits any DM.
  const sweepS = dm[row]! * (lowMhz.length > 0 ? sweepBetween(lowMhz[row]!, highMhz[row]!) : sweepSPerDm);
  const tests: [number, string][] = [
    [soften((support * (snr[row]! - NOISE_SNR)) / (EVEN_SNR - NOISE_SNR)), REASONS.listedFaint],
    [soften(sweepS / (EVEN_SWEEP_WIDTHS * widthS[row]!)), REASONS.listedUndispersed],
    [soften(EVEN_CROWD / crowd), REASONS.listedCrowded],
  ];
  return [tests.reduce((score, [allowed]) => score * allowed, 1), tests.sort((a, b) => a[0] - b[0])[0]![1]];
}

/** Scores candidates that a search has clustered itself. They have no curve of S/N against DM for a model to judge. */
export function judgeListed(beam: string, unsorted: ListedCandidates, sweep: number | undefined, threshold: number) {
  const order = Array.from(unsorted.dm.keys()).sort(
    (a, b) =>
      unsorted.timeS[a]! - unsorted.timeS[b]! ||
      unsorted.dm[a]! - unsorted.dm[b]! ||
      unsorted.snr[b]! - unsorted.snr[a]!,
  );
  const listed = pickRows(unsorted, order);
  const { timeS, dm, snr, widthS, sample, members, startTimeS, stopTimeS } = listed;
  const sweepSPerDm = sweep ?? sweepOfAll(listed);
  const verdicts = order.map((_, row) => judge(listed, row, sweepSPerDm));
  const score = Float32Array.from(verdicts, ([value]) => Math.round(value * 1e4) / 1e4);
  const accepted = verdicts.map(([, reason], row) => score[row]! >= threshold && reason !== REASONS.listedFragment);

  // Two boxcars can peak at the same DM and sample.
  const seen = new Map<string, number>();
  const id = Array.from(dm, (value, row) => {
    const first = candidateId(beam, value, sample[row]!);
    const count = seen.set(first, (seen.get(first) ?? 0) + 1).get(first)!;
    return count > 1 ? `${first}_${count}` : first;
  });
  return createCandidates(beam, {
    ...{ id, timeS, dm, snr, score, accepted, sweepSPerDm, startTimeS, stopTimeS },
    dmError: widthS.map((width, row) => Math.round(dmScatter(width, snr[row]!, sweepSPerDm) * 1000) / 1000),
    widthMs: widthS.map((width) => Math.round(width * 1e7) / 1e4),
    events: members.length > 0 ? members : new Uint32Array(dm.length).fill(1),
    reason: verdicts.map(([, reason], row) => (accepted[row] ? REASONS.listedPulse : reason)),
    pulse: new Uint32Array(dm.length).fill(NO_PULSE),
  });
}
