// Platt's scaling, by Newton's method with a line search (Lin, Lin and Weng 2007).
import { checkpoint } from "../arena";
import { Column } from "../column";

/** The loss at the last point measured, with its derivatives by slope and offset. */
let loss: f64 = 0;
let bySlope: f64 = 0, byOffset: f64 = 0;
let bySlopeTwice: f64 = 0, byOffsetTwice: f64 = 0, byBoth: f64 = 0;

// A product of this many factors between 1 and 2 cannot overflow, so a run needs one logarithm.
const RUN = 512;

function measureRun(decisions: Column<f32>, count: i32, target: f64, slope: f64, offset: f64): void {
  let product: f64 = 1;
  for (let i = 0; i < count; i++) {
    const decision = f64(decisions[i]);
    const logit = slope * decision + offset;
    const odds = Math.exp(-abs(logit));
    const chance = (logit > 0 ? 1 : odds) / (1 + odds);
    const spread = chance * (1 - chance);
    product *= 1 + odds;
    loss += (logit > 0 ? 1 - target : -target) * logit;
    bySlope += (chance - target) * decision;
    byOffset += chance - target;
    bySlopeTwice += spread * decision * decision;
    byBoth += spread * decision;
    byOffsetTwice += spread;
  }
  loss += Math.log(product);
}

function measure(decisions: Column<f32>, rows: i32, positives: i32, slope: f64, offset: f64): void {
  checkpoint();
  loss = bySlope = byOffset = byBoth = 0;
  bySlopeTwice = byOffsetTwice = 1e-9;
  // Targets short of 0 and 1 keep the slope finite where the classes do not overlap.
  for (let i = 0; i < positives; i += RUN)
    measureRun(decisions.from(i), min(RUN, positives - i), 1 - 1 / f64(positives + 2), slope, offset);
  for (let i = positives; i < rows; i += RUN)
    measureRun(decisions.from(i), min(RUN, rows - i), 1 / f64(rows - positives + 2), slope, offset);
}

/** Writes the slope and offset that turn a decision value into the log odds of the first `positives` rows' class. */
export function fitSigmoid(decisions: Column<f32>, rows: i32, positives: i32, sigmoid: Column<f64>): void {
  let slope: f64 = 0, offset = Math.log(f64(positives + 1) / f64(rows - positives + 1));
  measure(decisions, rows, positives, slope, offset);
  for (let round = 0; round < 100; round++) {
    const determinant = bySlopeTwice * byOffsetTwice - byBoth * byBoth;
    const slopeStep = (byBoth * byOffset - byOffsetTwice * bySlope) / determinant;
    const offsetStep = (byBoth * bySlope - bySlopeTwice * byOffset) / determinant;
    const descent = bySlope * slopeStep + byOffset * offsetStep, before = loss;
    if (!(descent < -1e-5)) break;
    let share: f64 = 1;
    for (; share > 1e-9; share /= 2) {
      measure(decisions, rows, positives, slope + share * slopeStep, offset + share * offsetStep);
      if (loss < before + 1e-4 * share * descent) break;
    }
    if (share <= 1e-9) break;
    slope += share * slopeStep;
    offset += share * offsetStep;
  }
  sigmoid[0] = slope;
  sigmoid[1] = offset;
}
