import { checkpoint } from "../arena";
import { Column } from "../column";
import { selectRank } from "./select-rank";

/** Interpolates between the two values around position `share * (count - 1)`. Reorders `values`. */
function quantile(values: Column<f64>, scratch: Column<i32>, count: i32, share: f64): f64 {
  checkpoint();
  const position = share * f64(count - 1);
  const above = i32(ceil(position));
  selectRank<f64>(values, scratch, count, above);
  if (f64(above) == position) return values[above];
  let below = values[0];
  for (let i = 1; i < above; i++) if (values[i] > below) below = values[i];
  return below + (values[above] - below) * (position - floor(position));
}

function asinh(x: f64): f64 {
  const size = abs(x);
  return copysign(size < 1e100 ? Math.log(size + sqrt(size * size + 1)) : Math.log(size) + Math.LN2, x);
}

/** Replaces each value x by asinh((x - median) / IQR). `spread` stands in for an IQR of 0. */
export function tameTails(values: Column<f64>, count: i32, spread: f64): void {
  const copy = Column.take<f64>(count);
  const scratch = Column.take<i32>(count);
  memory.copy(copy.address(0), values.address(0), usize(count) << 3);
  const median = quantile(copy, scratch, count, 0.5);
  const range = quantile(copy, scratch, count, 0.75) - quantile(copy, scratch, count, 0.25);
  const scale = range > 0 ? range : spread;
  for (let i = 0; i < count; i++) values[i] = asinh((values[i] - median) / scale);
}
