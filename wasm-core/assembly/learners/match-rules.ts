import { checkpoint } from "../arena";
import { Column } from "../column";

/** Of the 16 rows that start at `block`, those of `wanted` that meet the conditions: a bit for each. */
@inline export function meetConditions(
  tests: Column<i32>, thresholds: Column<f32>, start: i32, end: i32, block: Column<f32>, rows: i32, wanted: i32,
): i32 {
  for (let i = start; i < end && wanted != 0; i++) {
    const test = tests[i];
    const column = block.from((test >> 1) * rows);
    const threshold = f32x4.splat(thresholds[i]);
    const above = i8x16.bitmask(i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(f32x4.gt(column.lanes(0), threshold), f32x4.gt(column.lanes(4), threshold)),
      i16x8.narrow_i32x4_s(f32x4.gt(column.lanes(8), threshold), f32x4.gt(column.lanes(12), threshold)),
    ));
    wanted &= above ^ ((test & 1) - 1);
  }
  return wanted;
}

function matchBlock(
  starts: Column<i32>, tests: Column<i32>, thresholds: Column<f32>, block: Column<f32>, rows: i32, size: i32, matches: Column<i32>,
): void {
  let open = (1 << size) - 1;
  for (let rule = 0; open != 0; rule++) {
    let met = meetConditions(tests, thresholds, starts[rule], starts[rule + 1], block, rows, open);
    open ^= met;
    for (; met != 0; met &= met - 1) matches[ctz(met)] = rule;
  }
}

/** Finds the first rule that each row meets. The last rule must have no condition. */
export function matchRules(
  starts: Column<i32>, tests: Column<i32>, thresholds: Column<f32>, values: Column<f32>, rows: i32, matches: Column<i32>,
): void {
  for (let row = 0; row < rows; row += 16) {
    if ((row & 1023) == 0) checkpoint();
    matchBlock(starts, tests, thresholds, values.from(row), rows, min(16, rows - row), matches.from(row));
  }
}
