import { Column } from "../column";

/** How many of `count` ascending cuts, at least one, lie below `value`. It has no branch to mispredict. */
@inline export function rankAmong(cuts: Column<f32>, count: i32, value: f32): i32 {
  let low = 0;
  while (count > 1) {
    const half = count >> 1;
    low += half & -i32(cuts[low + half - 1] < value);
    count -= half;
  }
  return low + i32(cuts[low] < value);
}
