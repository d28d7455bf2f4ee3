import { Column } from "../column";

@inline export function sumPair(value: v128): f64 {
  return f64x2.extract_lane(value, 0) + f64x2.extract_lane(value, 1);
}

/** Two values from anywhere in a column. */
@inline export function gatherPair(column: Column<f64>, first: i32, second: i32): v128 {
  return v128.load64_lane(column.address(second), v128.load64_zero(column.address(first)), 1);
}

@inline export function splatOf(column: Column<f64>, index: i32): v128 {
  return v128.load64_splat(column.address(index));
}

// For each mask of four lanes, the swizzle that moves the chosen lanes to the front.
const PACKINGS = memory.data(256, 16);
for (let mask = 0; mask < 16; mask++) {
  for (let lane = 0, to = 0; lane < 4; lane++) {
    if (mask & (1 << lane)) store<u32>(PACKINGS + mask * 16 + 4 * to++, 0x03020100 + 0x04040404 * lane);
  }
}

/** Moves the 32-bit lanes that `mask` names to the front. */
@inline export function pack(value: v128, mask: i32): v128 {
  return i8x16.swizzle(value, v128.load(usize(mask << 4), PACKINGS));
}
