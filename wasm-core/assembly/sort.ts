import { checkpoint, mark, release } from "./arena";
import { Column } from "./column";

const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const RUN = 16;

/** The numbers from 0 up to, but without, `count`. */
export function indices(count: i32): Column<i32> {
  const order = Column.take<i32>(count);
  for (let i = 0; i < count; i++) order[i] = i;
  return order;
}

/** A key that rises with the value. */
@inline export function risingKey(value: f32): u32 {
  const bits = reinterpret<i32>(value + 0);
  return u32(bits ^ ((bits >> 31) | i32.MIN_VALUE));
}

function sortDigit(keys: Column<u32>, items: Column<i32>, toKeys: Column<u32>, toItems: Column<i32>, count: i32, shift: i32): void {
  const position = mark();
  const starts = Column.zeroed<i32>(DIGITS + 1);
  for (let i = 0; i < count; i++) starts[i32((keys[i] >> shift) & (DIGITS - 1)) + 1]++;
  for (let digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
  for (let i = 0; i < count; i++) {
    const key = keys[i];
    const digit = i32((key >> shift) & (DIGITS - 1));
    const to = starts[digit];
    starts[digit] = to + 1;
    toKeys[to] = key;
    toItems[to] = items[i];
  }
  release(position);
  checkpoint();
}

/** The stable order that makes `keys` rise, in linear time. Overwrites the keys. */
export function orderOfKeys(keys: Column<u32>, count: i32): Column<i32> {
  const order = Column.take<i32>(count);
  const position = mark();
  const otherKeys = Column.take<u32>(count);
  const other = indices(count);
  sortDigit(keys, other, otherKeys, order, count, 0);
  sortDigit(otherKeys, order, keys, other, count, DIGIT_BITS);
  sortDigit(keys, other, otherKeys, order, count, 2 * DIGIT_BITS);
  release(position);
  return order;
}

function insertRun(items: Column<i32>, start: i32, stop: i32, values: Column<f64>): void {
  for (let i = start + 1; i < stop; i++) {
    const item = items[i];
    const value = values[item];
    let to = i;
    for (; to > start && values[items[to - 1]] > value; to--) items[to] = items[to - 1];
    items[to] = item;
  }
}

function mergeRuns(from: Column<i32>, to: Column<i32>, start: i32, middle: i32, stop: i32, values: Column<f64>): void {
  let left = start;
  let right = middle;
  let out = start;
  while (left < middle && right < stop) {
    const a = from[left];
    const b = from[right];
    const takeRight = values[b] < values[a];
    to[out++] = select(b, a, takeRight);
    right += i32(takeRight);
    left += i32(!takeRight);
  }
  while (left < middle) to[out++] = from[left++];
  while (right < stop) to[out++] = from[right++];
}

/** Sorts `items` in place, stably, so that `values[item]` rises. */
export function sortByValue(items: Column<i32>, count: i32, values: Column<f64>): void {
  const position = mark();
  let from = items;
  let to = Column.take<i32>(count);
  for (let start = 0; start < count; start += RUN) insertRun(items, start, min(start + RUN, count), values);
  for (let run = RUN; run < count; run *= 2) {
    for (let start = 0; start < count; start += 2 * run) {
      mergeRuns(from, to, start, min(start + run, count), min(start + 2 * run, count), values);
    }
    const merged = to;
    to = from;
    from = merged;
    if (run >= 1 << 12) checkpoint();
  }
  if (from != items) memory.copy(items.address(0), from.address(0), usize(count) << 2);
  release(position);
}

/** The first index from `start` to `stop` whose value is at least `value`, or `stop`. */
@inline export function lowerBound<T>(values: Column<T>, start: i32, stop: i32, value: T): i32 {
  let count = stop - start;
  while (count > 1) {
    const half = count >> 1;
    start = select(start + half, start, values[start + half - 1] < value);
    count -= half;
  }
  return start + i32(count == 1 && values[start] < value);
}
