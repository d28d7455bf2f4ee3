import { Column } from "../column";

// Three boxes in a row make a bell that differs little from a Gaussian, and ends 3 deviations out.
const REACH: f64 = 3;
const TAIL_TIMES: f64 = 7;

@inline function fourth(x: f64): f64 {
  const square = max(x, 0) * max(x, 0);
  return square * square;
}

/** The bell of unit deviation, integrated twice. */
@inline function ramp(x: f64): f64 {
  const left = -abs(x);
  if (left <= -REACH) return max(x, 0);
  return max(x, 0) + (fourth(left + 3) - 3 * fourth(left + 1)) * (1.0 / 192);
}

/**
 * Adds `area` to a row, spread as a box `box` wide, blurred by a bell of deviation `sigma` and scattered with an
 * exponential tail of `tail`. All are in samples, and sample i covers i to i + 1.
 */
export function addBurst(row: Column<f32>, count: i32, centre: f64, box: f64, sigma: f64, tail: f64, area: f64): void {
  sigma = max(sigma, 0.01);
  box = max(box, 0.01);
  const reach = box / 2 + REACH * sigma;
  const last = min(f64(count), ceil(centre + reach + TAIL_TIMES * tail));
  const first = max(floor(centre - reach), -ceil(TAIL_TIMES * tail));
  if (last <= 0 || first >= last) return;
  const perSigma = 1 / sigma;
  const rise = box / 2 - centre;
  const fall = -box / 2 - centre;
  // A filter with this decay delays by `tail` on average, however short that is.
  const decay = tail / (1 + tail);
  const scale = ((area * sigma) / box) * (1 - decay);
  let before = ramp((first + rise) * perSigma) - ramp((first + fall) * perSigma);
  let level: f64 = 0;
  // Between the edges of a long box, and after it, the bell adds nothing.
  const flatFrom = REACH * sigma - rise + 1;
  const flatTo = -REACH * sigma - fall;
  const over = centre + reach + 1;
  for (let i = i32(first), end = i32(last); i < end; i++) {
    const edge = f64(i + 1);
    let upTo = before;
    if (edge > flatFrom && edge < flatTo) upTo += perSigma;
    else if (edge < over) upTo = ramp((edge + rise) * perSigma) - ramp((edge + fall) * perSigma);
    level = level * decay + (upTo - before) * scale;
    before = upTo;
    if (i >= 0) row[i] += f32(level);
  }
}
