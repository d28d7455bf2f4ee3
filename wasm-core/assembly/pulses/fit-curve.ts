import { Column } from "../column";
import { sumLanes } from "../lanes";
import { farthest, Profile } from "./profile";

// More points than this add time but no knowledge: neighbouring trials share their noise.
const MOST_POINTS = 32;
// Below this share of the peak a search widens its boxcar, and the curve, which is for a fixed one, falls too fast.
const BODY: f32 = 0.6;
// z = 0.8326 * smear / width is Cordes and McLaughlin's 6.91e-3 * dDM * MHz / (ms * GHz^3).
const Z_PER_SMEAR: f32 = 0.8326;

const smears = changetype<Column<f32>>(memory.data(4 * MOST_POINTS, 16));
const snrs = changetype<Column<f32>>(memory.data(4 * MOST_POINTS, 16));

/** sqrt(pi)/2 * erf(z)/z, with erf by Abramowitz and Stegun 7.1.28. */
@inline function curve(z: v128): v128 {
  // The curve is within 0.1% of 1 below this, where the formula loses its digits.
  z = f32x4.pmin(f32x4.pmax(z, f32x4.splat(0.05)), f32x4.splat(1e6));
  const bounded = f32x4.pmin(z, f32x4.splat(4));
  let p = f32x4.add(f32x4.mul(bounded, f32x4.splat(0.0000430638)), f32x4.splat(0.0002765672));
  p = f32x4.add(f32x4.mul(p, bounded), f32x4.splat(0.0001520143));
  p = f32x4.add(f32x4.mul(p, bounded), f32x4.splat(0.0092705272));
  p = f32x4.add(f32x4.mul(p, bounded), f32x4.splat(0.0422820123));
  p = f32x4.add(f32x4.mul(p, bounded), f32x4.splat(0.0705230784));
  p = f32x4.add(f32x4.mul(p, bounded), f32x4.splat(1));
  for (let i = 0; i < 4; i++) p = f32x4.mul(p, p);
  return f32x4.div(f32x4.mul(f32x4.sub(p, f32x4.splat(1)), f32x4.splat(0.886227)), f32x4.mul(p, z));
}

/** Fits the curve's height at one width, and keeps it in `fit` if its squared error is the least so far. */
function tryWidth(points: i32, widthS: f32, fit: Column<f32>): void {
  let cc = f32x4.splat(0), cs = cc, ss = cc;
  for (let i = 0; i < points; i += 4) {
    const inside = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(points - i));
    const c = v128.and(curve(f32x4.mul(smears.lanes(i), f32x4.splat(Z_PER_SMEAR / widthS))), inside);
    const s = v128.and(snrs.lanes(i), inside);
    cc = f32x4.add(cc, f32x4.mul(c, c));
    cs = f32x4.add(cs, f32x4.mul(c, s));
    ss = f32x4.add(ss, f32x4.mul(s, s));
  }
  const height = sumLanes(cs) / sumLanes(cc);
  const error = max<f32>(sumLanes(ss) - height * sumLanes(cs), 0) / f32(points);
  if (!(error < fit[2])) return;
  fit[0] = widthS;
  fit[1] = height;
  fit[2] = error;
}

/** Fits Cordes and McLaughlin's curve about the profile's top. Writes its width, its height and chi-square per point. */
export function fitCurve(profile: Profile, sweepSPerDm: f32, boxcarS: f32, fit: Column<f32>): void {
  const leastSnr = BODY * profile.snr[profile.top];
  const first = farthest(profile, -1, leastSnr);
  const count = farthest(profile, 1, leastSnr) - first + 1;
  const points = min(count, MOST_POINTS);
  for (let i = 0; i < points; i++) {
    const point = first + ((2 * i + 1) * count) / (2 * points);
    smears[i] = abs(profile.dm[point] - profile.dm[profile.top]) * sweepSPerDm;
    snrs[i] = profile.snr[point];
  }
  fit[0] = boxcarS;
  fit[1] = profile.snr[profile.top];
  fit[2] = points < 3 ? 0 : f32.MAX_VALUE;
  if (points < 3) return;
  for (let times: f32 = 0.25; times <= 64; times *= 4) tryWidth(points, boxcarS * times, fit);
  for (let step: f32 = 2; step > 1.1; step = sqrt(step)) {
    const widthS = fit[0];
    tryWidth(points, widthS * step, fit);
    if (fit[0] == widthS) tryWidth(points, widthS / step, fit);
  }
}
