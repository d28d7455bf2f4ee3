import { Column } from "../column";

/** Arrival times, ascending, each with the variance that its own width gives it and its chance of being unrelated. */
@unmanaged
export class Arrivals {
  timeS: Column<f64>;
  varianceS2: Column<f64>;
  doubt: Column<f64>;
  count: i32;
}

/** A straight line through the arrival times, with its covariance. `epochS` is the time of turn 0. */
@unmanaged
export class Line {
  epochS: f64;
  periodS: f64;
  epochVariance: f64;
  covariance: f64;
  periodVariance: f64;
}

export const SQRT_2_PI: f64 = 2.5066282746310002;
// A line that has become this unlikely does not recover.
const HOPELESS: f64 = 3e-4;

/**
 * Grows `line` outwards from the arrivals `first` to `last`, which it already holds: predicts the nearest arrival, then
 * takes it in if it fits (a Kalman filter). Returns the log of how much likelier the times are on the line than at
 * random phases. Each is predicted before it is used, so by chance that ratio reaches x no more than once in x times.
 */
export function connectPhase(arrivals: Arrivals, line: Line, first: i32, last: i32, jitterS2: f64, most: i32): f64 {
  const timeS = arrivals.timeS;
  const middleS = (timeS[first] + timeS[last]) / 2;
  let earliestTurn: f64 = 0;
  let latestTurn = nearest((timeS[last] - line.epochS) / line.periodS);
  let before = first - 1;
  let after = last + 1;
  let odds: f64 = 1;
  let logOdds: f64 = 0;
  for (let step = 0; step < most && (before >= 0 || after < arrivals.count); step++) {
    const forwards = before < 0 || (after < arrivals.count && timeS[after] - middleS < middleS - timeS[before]);
    const i = forwards ? after++ : before--;
    const turn = nearest((timeS[i] - line.epochS) / line.periodS);
    const missS = timeS[i] - line.epochS - turn * line.periodS;
    const epochGain = line.epochVariance + turn * line.covariance;
    const periodGain = line.covariance + turn * line.periodVariance;
    const variance = epochGain + turn * periodGain + arrivals.varianceS2[i] + jitterS2;
    // So far out, the count of turns is lost, and the arrival says nothing.
    if (variance * 16 > line.periodS * line.periodS) continue;
    const z2 = (missS * missS) / variance;
    const doubt = arrivals.doubt[i];
    const fit = z2 > 40 ? 0 : ((1 - doubt) * line.periodS * Math.exp(-z2 / 2)) / (SQRT_2_PI * sqrt(variance));
    if (fit > doubt) {
      // Sub-bursts share a turn at any long period, which is no evidence for it.
      if (turn >= earliestTurn && turn <= latestTurn) continue;
      earliestTurn = min(earliestTurn, turn);
      latestTurn = max(latestTurn, turn);
      line.epochS += (epochGain * missS) / variance;
      line.periodS += (periodGain * missS) / variance;
      line.epochVariance -= (epochGain * epochGain) / variance;
      line.covariance -= (epochGain * periodGain) / variance;
      line.periodVariance -= (periodGain * periodGain) / variance;
    }
    odds *= fit + doubt;
    if (odds < HOPELESS && logOdds == 0) break;
    if (odds > 1e100) {
      logOdds += Math.log(odds);
      odds = 1;
    }
  }
  return logOdds + Math.log(odds);
}
