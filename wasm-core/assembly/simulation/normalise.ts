import { Column } from "../column";

const BY_BEAM = 0;
const FLAGGING = 2;

// Clipping stands in for PRESTO's trimmed deviation, which needs a sort: both ignore a short bright pulse.
const CLIP_SQUARED: f32 = 7.5;
const CLIPPED_VARIANCE: f32 = 0.9888;
// PRESTO flags a block at 4 spreads of its trimmed deviation, which a pulse moves less than a clipped one.
const FLAGGED_SPREADS: f64 = 5;
const MAX_ROUNDS = 12;

@inline function total(lanes: v128): f32 {
  return f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1) + f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3);
}

function detrend(block: Column<f32>, count: i32): void {
  const n = f32(count);
  const firstPlaces = f32x4.sub(f32x4(0, 1, 2, 3), f32x4.splat((n - 1) / 2));
  const four = f32x4.splat(4);
  let sum = f32x4.splat(0);
  let moment = sum;
  for (let i = 0, places = firstPlaces; i < count; i += 4, places = f32x4.add(places, four)) {
    sum = f32x4.add(sum, block.lanes(i));
    moment = f32x4.add(moment, f32x4.mul(block.lanes(i), places));
  }
  const mean = f32x4.splat(total(sum) / n);
  const slope = f32x4.splat((total(moment) * 12) / (n * (n * n - 1)));
  for (let i = 0, places = firstPlaces; i < count; i += 4, places = f32x4.add(places, four)) {
    block.setLanes(i, f32x4.sub(block.lanes(i), f32x4.add(mean, f32x4.mul(slope, places))));
  }
}

function clippedVariance(block: Column<f32>, count: i32, guess: f32): f32 {
  let variance = guess;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const clip = f32x4.splat(CLIP_SQUARED * variance);
    let sum = f32x4.splat(0);
    for (let i = 0; i < count; i += 4) sum = f32x4.add(sum, f32x4.pmin(f32x4.mul(block.lanes(i), block.lanes(i)), clip));
    const before = variance;
    variance = total(sum) / (f32(count) * CLIPPED_VARIANCE);
    if (variance < 1.15 * before) break;
  }
  return variance;
}

/** Writes the running sum of `scale * block` after sums[0], which holds the sum so far. */
function accumulate(sums: Column<f32>, block: Column<f32>, count: i32, scale: f32): void {
  const zero = f32x4.splat(0);
  const factor = f32x4.splat(scale);
  let carry = f32x4.splat(sums[0]);
  for (let i = 0; i < count; i += 4) {
    let x = f32x4.mul(block.lanes(i), factor);
    x = f32x4.add(x, v128.shuffle<f32>(zero, x, 3, 4, 5, 6));
    x = f32x4.add(x, v128.shuffle<f32>(zero, x, 2, 3, 4, 5));
    sums.setLanes(i + 1, f32x4.add(x, carry));
    carry = f32x4.add(carry, v128.shuffle<f32>(x, x, 3, 3, 3, 3));
  }
}

/**
 * Detrends a series in blocks of about `blockSamples` (0: not at all), scales it to a deviation of `level`, and
 * writes its count + 1 running sums. `count` is a multiple of 4, and `variance` is that of the noise.
 */
export function normalise(sums: Column<f32>, series: Column<f32>, count: i32, blockSamples: i32, mode: i32, variance: f32, level: f32): void {
  sums[0] = 0;
  if (blockSamples == 0) {
    accumulate(sums, series, count, level / sqrt(variance));
    return;
  }
  for (let start = 0; start < count; ) {
    const size = count - start < blockSamples + (blockSamples >> 1) ? count - start : blockSamples & ~3;
    const block = series.from(start);
    detrend(block, size);
    const own = mode == BY_BEAM ? variance : clippedVariance(block, size, variance);
    const flagged = mode == FLAGGING && sqrt(own / variance) > f32(1 + FLAGGED_SPREADS / Math.sqrt(2.0 * size));
    accumulate(sums.from(start), block, size, flagged ? 0 : level / sqrt(own));
    start += size;
  }
}
