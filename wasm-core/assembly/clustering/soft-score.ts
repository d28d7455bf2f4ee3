import { checkpoint } from "../arena";
import { Column } from "../column";
import { splatOf } from "./lanes";

// Adding this rounds a float to a whole number, which it leaves in the low bits.
const ROUNDER: f32 = 12582912;

@inline function step(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** 2 ** x for x up to 0, to 6 digits, and no less than 2 ** -100. */
@inline function exp2(x: v128): v128 {
  x = f32x4.pmax(x, f32x4.splat(-100));
  const whole = f32x4.add(x, f32x4.splat(ROUNDER));
  const rest = f32x4.mul(f32x4.sub(x, f32x4.sub(whole, f32x4.splat(ROUNDER))), f32x4.splat(Mathf.LN2));
  const high = step(step(step(f32x4.splat(1.0 / 720), rest, 1.0 / 120), rest, 1.0 / 24), rest, 1.0 / 6);
  return i32x4.add(step(step(step(high, rest, 0.5), rest, 1), rest, 1), i32x4.shl(whole, 23));
}

@inline function toFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}

/** Writes, by centre, the base 2 logarithms of four rows' weights. The nearest centre's weight is 1. */
function weighFour(axes: Column<f64>, rows: i32, dims: i32, centres: Column<f64>, count: i32, sigma: f64, out: Column<f64>): void {
  let leastA = f64x2.splat(f64.POSITIVE_INFINITY);
  let leastB = leastA;
  for (let centre = 0; centre < count; centre++) {
    let a = f64x2.splat(0);
    let b = a;
    for (let dim = 0; dim < dims; dim++) {
      const from = splatOf(centres, dim * count + centre);
      const gapA = f64x2.sub(axes.lanes(dim * rows), from), gapB = f64x2.sub(axes.lanes(dim * rows + 2), from);
      a = f64x2.add(a, f64x2.mul(gapA, gapA));
      b = f64x2.add(b, f64x2.mul(gapB, gapB));
    }
    out.setLanes(4 * centre, a);
    out.setLanes(4 * centre + 2, b);
    leastA = f64x2.pmin(leastA, a);
    leastB = f64x2.pmin(leastB, b);
  }
  const scale = f64x2.splat(Math.LOG2E / sigma);
  for (let i = 0; i < 4 * count; i += 4) {
    const a = f64x2.mul(f64x2.sub(leastA, out.lanes(i)), scale), b = f64x2.mul(f64x2.sub(leastB, out.lanes(i + 2)), scale);
    out.setLanes(i, toFloats(a, b));
  }
}

function shareOfFour(logWeights: Column<f64>, count: i32, known: Column<f32>, size: Column<f32>): v128 {
  let pulsars = f32x4.splat(0);
  let all = pulsars;
  for (let centre = 0; centre < count; centre++) {
    const weight = exp2(logWeights.lanes(4 * centre));
    pulsars = f32x4.add(pulsars, f32x4.mul(weight, v128.load32_splat(known.address(centre))));
    all = f32x4.add(all, f32x4.mul(weight, v128.load32_splat(size.address(centre))));
  }
  return f32x4.div(pulsars, all);
}

/** Writes each row's share of known pulsars among the clusters, each weighted by the RBF kernel on its centre. */
export function softScore(
  axes: Column<f64>, rows: i32, dims: i32, centres: Column<f64>, count: i32,
  known: Column<f32>, size: Column<f32>, sigma: f64, out: Column<f32>,
): void {
  const logWeights = Column.take<f64>(4 * count);
  for (let row = 0; row < rows; row += 4) {
    if ((row & 1023) == 0) checkpoint();
    weighFour(axes.from(row), rows, dims, centres, count, sigma, logWeights);
    out.setLanes(row, shareOfFour(logWeights, count, known, size));
  }
}
