// Arithmetic on four floats at once.

/** NaN becomes `-limit`. */
@inline function clampLanes(x: v128, limit: f32): v128 {
  return f32x4.pmin(f32x4.splat(limit), f32x4.pmax(f32x4.splat(-limit), x));
}

@inline export function multiplyAdd(a: v128, b: v128, sum: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), sum);
}

/** e to the x, good to about six digits. x is held within 40 of 0, so the result is finite and above 0. */
@inline export function expLanes(x: v128): v128 {
  const twos = f32x4.mul(clampLanes(x, 40), f32x4.splat(Mathf.LOG2E));
  // Adding 1.5 * 2^23 rounds, and leaves the whole number in the low bits.
  const rounded = f32x4.add(twos, f32x4.splat(12582912));
  const rest = f32x4.mul(f32x4.sub(twos, f32x4.sub(rounded, f32x4.splat(12582912))), f32x4.splat(Mathf.LN2));
  let series = multiplyAdd(rest, f32x4.splat(1.0 / 720), f32x4.splat(1.0 / 120));
  series = multiplyAdd(rest, series, f32x4.splat(1.0 / 24));
  series = multiplyAdd(rest, series, f32x4.splat(1.0 / 6));
  series = multiplyAdd(rest, series, f32x4.splat(0.5));
  series = multiplyAdd(rest, series, f32x4.splat(1));
  series = multiplyAdd(rest, series, f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(rounded, 23));
}
