import { checkpoint } from "../arena";
import { Column } from "../column";
import { Arrivals, connectPhase, Line, SQRT_2_PI } from "./connect-phase";

// The scatter of the pulses in phase is unknown. It is tried at these multiples of their width: 0.1, 0.3, ... 73.
const JITTERS = 7;
const LEAST_JITTER: f64 = 0.1;
const JITTER_STEP: f64 = 3;
const MOST_TURNS_IN_GAP: f64 = 16384;
// A trial is judged on the arrivals nearest to its anchor. Only the winner is carried through all of them.
const ARRIVALS_IN_TRIAL = 32;
const MOST_KEPT = 4096;
// Once the odds are this good, only periods down to a sixth of the best can be its rivals, and fewer anchors will do.
const SETTLED_LOG_ODDS: f64 = 20;
const RIVAL_RANGE: f64 = 6;
const SETTLED_ANCHORS = 3;
const LEAST_LOG_ODDS: f64 = 8;

const arrivals = changetype<Arrivals>(memory.data(offsetof<Arrivals>(), 8));
const line = changetype<Line>(memory.data(offsetof<Line>(), 8));

let keptPeriodS: Column<f64> = changetype<Column<f64>>(0);
let keptErrorS: Column<f64> = changetype<Column<f64>>(0);
let keptLogOdds: Column<f64> = changetype<Column<f64>>(0);
let kept = 0;
let bestLogOdds: f64 = 0;
let bestPeriodS: f64 = 0;
let bestAnchor = 0;
let bestTurns: f64 = 0;
let bestJitterS: f64 = 0;
let givenPeriodS: f64 = 0;
let givenErrorS: f64 = 0;

/** Starts from the given period if `turns` is 0, and otherwise from that many turns between `anchor` and the next. */
function follow(anchor: i32, turns: f64, jitterS: f64, most: i32): f64 {
  const jitterS2 = jitterS * jitterS;
  const variance = arrivals.varianceS2[anchor] + jitterS2;
  line.epochS = arrivals.timeS[anchor];
  line.epochVariance = variance;
  if (turns == 0) {
    line.periodS = givenPeriodS;
    line.covariance = 0;
    line.periodVariance = givenErrorS * givenErrorS;
    return connectPhase(arrivals, line, anchor, anchor, jitterS2, most);
  }
  line.periodS = (arrivals.timeS[anchor + 1] - line.epochS) / turns;
  line.covariance = -variance / turns;
  line.periodVariance = (variance + arrivals.varianceS2[anchor + 1] + jitterS2) / (turns * turns);
  // With no decade of period preferred, k turns in a gap are 1/k as likely as one.
  return connectPhase(arrivals, line, anchor, anchor + 1, jitterS2, most) - Math.log(turns);
}

function tryJitters(anchor: i32, turns: f64, periodS: f64, widthS: f64): void {
  let jitterS = LEAST_JITTER * widthS;
  for (let j = 0; j < JITTERS && (j == 0 || jitterS * 10 < periodS); j++, jitterS *= JITTER_STEP) {
    const logOdds = follow(anchor, turns, jitterS, ARRIVALS_IN_TRIAL);
    const isBest = logOdds > bestLogOdds;
    if (isBest) {
      bestLogOdds = logOdds;
      bestPeriodS = line.periodS;
      bestAnchor = anchor;
      bestTurns = turns;
      bestJitterS = jitterS;
    }
    if (logOdds < max(0, bestLogOdds - 10)) continue;
    // A full list forgets a trial at its end, never the best.
    if (kept == MOST_KEPT && !isBest) continue;
    kept = min(kept + 1, MOST_KEPT);
    keptPeriodS[kept - 1] = line.periodS;
    keptErrorS[kept - 1] = sqrt(line.periodVariance);
    keptLogOdds[kept - 1] = logOdds;
  }
}

/** Tries every whole number of turns in each anchor's gap, an octave of period at a time, the longest first. */
function tryGaps(anchors: Column<i32>, anchorCount: i32, widthS: f64, shortestS: f64): void {
  const sharpestS = SQRT_2_PI * LEAST_JITTER * widthS;
  let topS: f64 = 0;
  for (let a = 0; a < anchorCount; a++) topS = max(topS, arrivals.timeS[anchors[a] + 1] - arrivals.timeS[anchors[a]]);
  for (topS *= 1.5; topS > shortestS; topS /= 2) {
    for (let a = 0; a < anchorCount && (a < SETTLED_ANCHORS || bestLogOdds <= SETTLED_LOG_ODDS); a++) {
      const gapS = arrivals.timeS[anchors[a] + 1] - arrivals.timeS[anchors[a]];
      const lastTurns = min(floor(gapS / (topS / 2)), MOST_TURNS_IN_GAP);
      for (let turns = floor(gapS / topS) + 1; turns <= lastTurns; turns++) {
        const periodS = gapS / turns;
        if (periodS < shortestS || (bestLogOdds > SETTLED_LOG_ODDS && periodS * RIVAL_RANGE < bestPeriodS)) break;
        // A few pulses cannot prove a short period, even by fitting it perfectly.
        if (f64(arrivals.count - 2) * Math.log(periodS / sharpestS) - Math.log(turns) < LEAST_LOG_ODDS) break;
        tryJitters(anchors[a], turns, periodS, widthS);
      }
      checkpoint();
    }
  }
}

/**
 * Finds the period that makes the arrivals likeliest, starting from each of `anchors`. Writes its epoch, period,
 * jitter, false-alarm chance and the share of the odds that other periods hold. Returns false where none has any.
 */
export function searchPeriod(
  timeS: Column<f64>, varianceS2: Column<f64>, doubt: Column<f64>, count: i32,
  anchors: Column<i32>, anchorCount: i32,
  widthS: f64, shortestS: f64, periodS: f64, periodErrorS: f64,
  result: Column<f64>,
): bool {
  arrivals.timeS = timeS;
  arrivals.varianceS2 = varianceS2;
  arrivals.doubt = doubt;
  arrivals.count = count;
  keptPeriodS = Column.take<f64>(MOST_KEPT);
  keptErrorS = Column.take<f64>(MOST_KEPT);
  keptLogOdds = Column.take<f64>(MOST_KEPT);
  kept = 0;
  bestLogOdds = -Infinity;
  givenPeriodS = periodS;
  givenErrorS = periodErrorS;

  let trials = f64(anchorCount * JITTERS);
  if (periodS > 0) {
    for (let a = 0; a < anchorCount; a++) tryJitters(anchors[a], 0, periodS, widthS);
  } else {
    tryGaps(anchors, anchorCount, widthS, shortestS);
    trials *= 1 + Math.log(min(max((timeS[count - 1] - timeS[0]) / shortestS, 1), MOST_TURNS_IN_GAP));
  }
  if (kept == 0) return false;

  // A rival counts other turns. What slips by less than a quarter of one over a trial is the same period.
  const trialSpanS = (timeS[count - 1] - timeS[0]) * min(1, f64(ARRIVALS_IN_TRIAL) / f64(count));
  const slipS = periodS > 0 ? 0 : (0.25 * bestPeriodS * bestPeriodS) / trialSpanS;
  let own: f64 = 0;
  let rival: f64 = 0;
  for (let i = 0; i < kept; i++) {
    const odds = Math.exp(keptLogOdds[i] - bestLogOdds);
    if (abs(keptPeriodS[i] - bestPeriodS) <= max(5 * keptErrorS[i], slipS)) own += odds;
    else rival += odds;
  }
  follow(bestAnchor, bestTurns, bestJitterS, count);
  result[0] = line.epochS;
  result[1] = line.periodS;
  result[2] = bestJitterS;
  result[3] = min(1, (trials / own) * Math.exp(-bestLogOdds));
  result[4] = rival / (own + rival);
  return true;
}
