import { checkpoint } from "../arena";
import { Column } from "../column";
import { selectRank } from "./select-rank";

/**
 * Interpolates between the two values around `position` in the sorted order. Reorders those from `from` to `to`, among
 * which the upper one must belong.
 */
function quantile(values: Column<f64>, scratch: Column<i32>, from: i32, to: i32, position: f64): f64 {
  checkpoint();
  const above = i32(ceil(position));
  selectRank<f64>(values.from(from), scratch, to - from, above - from);
  if (f64(above) == position) return values[above];
  let below = values[0];
  for (let i = 1; i < above; i++) if (values[i] > below) below = values[i];
  return below + (values[above] - below) * (position - floor(position));
}

function asinh(x: f64): f64 {
  const size = abs(x);
  return copysign(size < 1e100 ? Math.log(size + sqrt(size * size + 1)) : Math.log(size) + Math.LN2, x);
}

/** The mean of (x - about) ** 2, or without `squared` of x - about. */
function moment(values: Column<f64>, count: i32, about: f64, squared: bool): f64 {
  let sum = 0.0;
  for (let i = 0; i < count; i++) sum += squared ? (values[i] - about) * (values[i] - about) : values[i] - about;
  return sum / f64(count);
}

function spread(values: Column<f64>, count: i32): f64 {
  return sqrt(moment(values, count, values[0] + moment(values, count, values[0], false), true));
}

/** Replaces each value x by asinh((x - median) / IQR). The standard deviation stands in for an IQR of 0. */
function tameTails(values: Column<f64>, count: i32): void {
  const copy = Column.take<f64>(count);
  const scratch = Column.take<i32>(count);
  memory.copy(copy.address(0), values.address(0), usize(count) << 3);
  const last = f64(count - 1);
  const median = quantile(copy, scratch, 0, count, 0.5 * last);
  const lower = quantile(copy, scratch, 0, (count >> 1) + 1, 0.25 * last);
  const range = quantile(copy, scratch, count >> 1, count, 0.75 * last) - lower;
  const scale = range > 0 ? range : spread(values, count);
  for (let i = 0; i < count; i++) values[i] = scale > 0 ? asinh((values[i] - median) / scale) : 0;
}

/**
 * Tames a column's tails and standardises it. Returns Fisher's ratio between the first `known` values and the rest,
 * or -1 for a column that does not vary.
 */
export function tameColumn(values: Column<f64>, count: i32, known: i32): f64 {
  tameTails(values, count);
  const mean = moment(values, count, 0, false), sd = spread(values, count);
  if (sd == 0) return -1;
  for (let i = 0; i < count; i++) values[i] = (values[i] - mean) / sd;
  const pool = values.from(known), rest = count - known;
  const knownMean = moment(values, known, 0, false), poolMean = moment(pool, rest, 0, false);
  const within = moment(values, known, knownMean, true) + moment(pool, rest, poolMean, true);
  return ((knownMean - poolMean) * (knownMean - poolMean)) / (within + 1e-9);
}
