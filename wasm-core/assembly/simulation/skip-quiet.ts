import { Column } from "../column";

/** Every boxcar passes over this many sums before the next are read, so that they stay in the nearest cache. */
export const TILE = 2048;
/** Boxcars are ruled out this many at a time. */
export const RUN = 16;

const WIDEST = 300;
const RUNS = (TILE + WIDEST) / RUN + 8;
// For narrower boxcars the bound rules out too little.
const NARROWEST_BOUNDED = 6;

// The least and the greatest running sum in each run of the tile, which bound every boxcar between two runs.
const LEAST = memory.data(RUNS << 2, 16);
const GREATEST = memory.data(RUNS << 2, 16);
let tileStart = 0;

@inline function leastOf(at: usize): v128 {
  return f32x4.pmin(f32x4.pmin(v128.load(at), v128.load(at, 16)), f32x4.pmin(v128.load(at, 32), v128.load(at, 48)));
}

@inline function greatestOf(at: usize): v128 {
  return f32x4.pmax(f32x4.pmax(v128.load(at), v128.load(at, 16)), f32x4.pmax(v128.load(at, 32), v128.load(at, 48)));
}

@inline function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 2, 4, 6);
}

@inline function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 1, 3, 5, 7);
}

@inline function lesserPairs(a: v128, b: v128): v128 {
  return f32x4.pmin(evens(a, b), odds(a, b));
}

@inline function greaterPairs(a: v128, b: v128): v128 {
  return f32x4.pmax(evens(a, b), odds(a, b));
}

/** Prepares the tile at `start`. It reads up to 64 sums past `count`, which can only loosen a bound. */
export function screenTile(sums: Column<f32>, start: i32, count: i32): void {
  tileStart = start;
  const end = sums.address(min(start + TILE + WIDEST, count + 1));
  for (let at = sums.address(start), to: usize = 0; at < end; at += 256, to += 16) {
    v128.store(LEAST + to, lesserPairs(lesserPairs(leastOf(at), leastOf(at + 64)), lesserPairs(leastOf(at + 128), leastOf(at + 192))));
    v128.store(GREATEST + to, greaterPairs(greaterPairs(greatestOf(at), greatestOf(at + 64)), greaterPairs(greatestOf(at + 128), greatestOf(at + 192))));
  }
}

/** Whether any of a run of boxcars, from the sums at `left` to those at `right`, is above the bar. */
@inline export function anyAbove(left: usize, right: usize, bars: v128): bool {
  const a = f32x4.pmax(f32x4.sub(v128.load(right), v128.load(left)), f32x4.sub(v128.load(right, 16), v128.load(left, 16)));
  const b = f32x4.pmax(f32x4.sub(v128.load(right, 32), v128.load(left, 32)), f32x4.sub(v128.load(right, 48), v128.load(left, 48)));
  return v128.any_true(f32x4.gt(f32x4.pmax(a, b), bars));
}

/** The start of the first run of the tile that holds a boxcar above `bar`, or `end` or more. */
export function skipQuiet(sums: Column<f32>, start: i32, end: i32, width: i32, bar: f32): i32 {
  const bars = f32x4.splat(bar);
  if (width < NARROWEST_BOUNDED) {
    while (start < end && !anyAbove(sums.address(start), sums.address(start + width), bars)) start += RUN;
    return start;
  }
  const ends = GREATEST + (usize(width / RUN) << 2);
  for (; start < end; start += 4 * RUN) {
    const at = usize(start - tileStart) >> 2;
    const bounds = f32x4.sub(f32x4.pmax(v128.load(ends + at), v128.load(ends + at, 4)), v128.load(LEAST + at));
    for (let open = i32x4.bitmask(f32x4.gt(bounds, bars)); open != 0; open &= open - 1) {
      const run = start + RUN * ctz(open);
      if (run >= end || anyAbove(sums.address(run), sums.address(run + width), bars)) return run;
    }
  }
  return start;
}
