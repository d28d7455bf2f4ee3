import { Column } from "../column";

// e^x for x <= 0, to about 1e-7: a power of two times a short series.
@inline function decay(x: v128): v128 {
  const bounded = f32x4.pmax(f32x4.splat(-80), x);
  const whole = f32x4.nearest(f32x4.mul(bounded, f32x4.splat(<f32>Math.LOG2E)));
  const rest = f32x4.sub(bounded, f32x4.mul(whole, f32x4.splat(<f32>Math.LN2)));
  let series = f32x4.splat(1.0 / 720);
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 120));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  return f32x4.mul(series, i32x4.shl(i32x4.add(i32x4.trunc_sat_f32x4_s(whole), i32x4.splat(127)), 23));
}

/** Scales each row to a sum of 1. A row with no positive sum becomes even. */
export function toShares(values: Column<f32>, rows: i32, classes: i32): void {
  for (let row = 0; row < rows; row++, values = values.from(classes)) {
    let sum: f32 = 0;
    for (let k = 0; k < classes; k++) sum += values[k];
    const usable = sum > 0 && sum < Infinity;
    for (let k = 0; k < classes; k++) values[k] = usable ? values[k] / sum : 1 / f32(classes);
  }
}

/** Turns each row's margins into probabilities. It may overwrite three numbers past the end. */
export function softmax(values: Column<f32>, rows: i32, classes: i32): void {
  for (let row = 0; row < rows; row++) {
    const margins = values.from(row * classes);
    let top = margins[0];
    for (let k = 1; k < classes; k++) top = select(margins[k], top, margins[k] > top);
    for (let k = 0; k < classes; k++) margins[k] -= top;
  }
  for (let i = 0; i < rows * classes; i += 4) values.setLanes(i, decay(values.lanes(i)));
  toShares(values, rows, classes);
}
