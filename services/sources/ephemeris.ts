import type { Core } from "../../wasm-core/src/core.ts";
import { type FoundPeriod, type PeriodSearch, searchPeriod } from "../../wasm-core/src/sources/search-period.ts";
import { upperMedian } from "../domain/sorted.ts";

const MOST_ANCHORS = 6;
const MOST_ANCHORS_AT_GIVEN_PERIOD = 32;
const SHORTEST_PERIOD_S = 0.001;
/** A pulse further than this many standard deviations from its turn is out of phase. */
export const PHASE_SIGMAS = 3.5;

export interface Arrival {
  timeS: number;
  widthS: number;
  snr: number;
  /** Its chance of having nothing to do with the period. */
  doubt: number;
}

/** When a source's pulses are due. */
export interface Ephemeris extends FoundPeriod {
  epochErrorS: number;
  periodErrorS: number;
  /** The turn, not a whole number, on which the errors of epoch and period are independent. */
  pivotTurn: number;
}

/** Noise moves a boxcar within its pulse, the more so the fainter it is. */
function varianceS2({ widthS, snr }: Pick<Arrival, "widthS" | "snr">): number {
  return (widthS / Math.max(snr, 4)) ** 2;
}

/** The nearest turn, how far the arrival lies from it, and how far one of the source's own may be expected to. */
export function phaseOf(ephemeris: Ephemeris, timeS: number, pulse: Pick<Arrival, "widthS" | "snr">) {
  const { epochS, periodS, jitterS, epochErrorS, periodErrorS, pivotTurn } = ephemeris;
  const turn = Math.round((timeS - epochS) / periodS);
  const lineS2 = epochErrorS ** 2 + ((turn - pivotTurn) * periodErrorS) ** 2;
  return { turn, missS: timeS - epochS - turn * periodS, sigmaS: Math.sqrt(lineS2 + jitterS ** 2 + varianceS2(pulse)) };
}

/** Least squares through the arrivals that are in phase, and their scatter about it. */
function refine(rough: Ephemeris, arrivals: Arrival[], widthS: number, given: PeriodSearch["given"]): Ephemeris {
  let [count, weights, turns, turns2, misses, products, excessS2] = [0, 0, 0, 0, 0, 0, 0];
  for (const arrival of arrivals) {
    const { turn, missS, sigmaS } = phaseOf(rough, arrival.timeS, arrival);
    if (Math.abs(missS) > PHASE_SIGMAS * sigmaS) continue;
    const weight = 1 / (rough.jitterS ** 2 + varianceS2(arrival));
    count++;
    weights += weight;
    turns += weight * turn;
    turns2 += weight * turn * turn;
    misses += weight * missS;
    products += weight * turn * missS;
    excessS2 += weight * (missS ** 2 - varianceS2(arrival));
  }
  const pivotTurn = turns / weights;
  const prior = given ? given.errorS ** -2 : 0;
  const leverage = turns2 - turns * pivotTurn + prior;
  if (!(leverage > 0)) return rough;
  const changeS = (products - misses * pivotTurn + prior * ((given?.periodS ?? 0) - rough.periodS)) / leverage;
  // Two of the pulses went into the line. In their place stands the usual scatter, a quarter of the width.
  const jitterS2 = Math.max(excessS2 / weights, 0) + (2 * (widthS / 4) ** 2) / count;
  return {
    ...rough,
    epochS: rough.epochS + misses / weights - changeS * pivotTurn,
    periodS: rough.periodS + changeS,
    jitterS: Math.sqrt(jitterS2),
    epochErrorS: Math.sqrt(1 / weights),
    periodErrorS: Math.sqrt(1 / leverage),
    pivotTurn,
  };
}

/** Short gaps hold few turns, but the shortest may be sub-bursts or strays: take a spread of the shorter ones. */
function chooseGaps(timeS: Float64Array, shortestS: number): number[] {
  const gapS = (index: number) => timeS[index + 1]! - timeS[index]!;
  const gaps = Array.from({ length: timeS.length - 1 }, (_, index) => index).filter((at) => gapS(at) >= shortestS);
  gaps.sort((a, b) => gapS(a) - gapS(b));
  const stride = Math.max(1, (0.8 * gaps.length) / MOST_ANCHORS);
  return Array.from({ length: Math.min(gaps.length, MOST_ANCHORS) }, (_, rank) => gaps[Math.floor(rank * stride)]!);
}

function chooseSurest(arrivals: Arrival[]): number[] {
  return arrivals
    .map((_, index) => index)
    .sort((a, b) => arrivals[a]!.doubt - arrivals[b]!.doubt || arrivals[b]!.snr - arrivals[a]!.snr)
    .slice(0, MOST_ANCHORS_AT_GIVEN_PERIOD);
}

/** The likeliest ephemeris of these arrivals, however insecure. With `given`, only that period is tried. */
export function findEphemeris(core: Core, unsorted: Arrival[], given?: PeriodSearch["given"]): Ephemeris | undefined {
  if (unsorted.length < (given ? 1 : 3)) return undefined;
  const arrivals = unsorted.toSorted((a, b) => a.timeS - b.timeS);
  const timeS = new Float64Array(arrivals.map((arrival) => arrival.timeS));
  const widthS = upperMedian(arrivals.map((arrival) => arrival.widthS));
  const shortestS = Math.max(1.5 * widthS, SHORTEST_PERIOD_S);
  const found = searchPeriod(core, {
    timeS,
    varianceS2: new Float64Array(arrivals.map(varianceS2)),
    doubt: new Float64Array(arrivals.map((arrival) => arrival.doubt)),
    anchors: new Int32Array(given ? chooseSurest(arrivals) : chooseGaps(timeS, shortestS)),
    widthS,
    shortestS,
    given,
  });
  if (!found) return undefined;
  const rough = { ...found, epochErrorS: found.jitterS, periodErrorS: 0, pivotTurn: 0 };
  return refine(refine(rough, arrivals, widthS, given), arrivals, widthS, given);
}
