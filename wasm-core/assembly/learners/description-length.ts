// The bits that it takes to send a rule set and the rows that it gets wrong (Quinlan 1995, Cohen 1995).
import { countShared, hasRow, RowSet } from "./row-set";
import { columnOf, features, rows, sorted } from "./sorted-rows";

let possibleConditions: f64 = 0;
let positives: RowSet = changetype<RowSet>(0);
let positiveCount: f64 = 0;
let rowCount: f64 = 0;

function countValues(feature: i32, among: RowSet): i32 {
  const list = sorted.from(feature * rows), column = columnOf(feature);
  let count = 0, last: f32 = NaN;
  for (let i = 0; i < rows; i++) {
    if (!hasRow(among, list[i])) continue;
    const value = column[list[i]];
    count += i32(value != last);
    last = value;
  }
  return count;
}

/** Sets the task: to pick out `wanted` from `among`. */
export function prepareLengths(among: RowSet, wanted: RowSet): void {
  positives = wanted;
  positiveCount = countShared(among, wanted);
  rowCount = countShared(among, among);
  possibleConditions = 0;
  for (let feature = 0; feature < features; feature++) possibleConditions += 2 * countValues(feature, among);
}

/** The bits that name `chosen` of `all` things to someone who expects `expected` of them. */
function subsetBits(all: f64, chosen: f64, expected: f64): f64 {
  if (all == 0) return 0;
  const share = min(max(expected / all, 1e-12), 1 - 1e-12);
  return -chosen * Math.log2(share) - (all - chosen) * Math.log2(1 - share);
}

export function ruleBits(conditions: i32): f64 {
  const size = f64(conditions);
  const sizeBits = Math.log2(size) + 2 * Math.log2(max(1, Math.log2(size)));
  // Halved, since many sets of conditions say the same.
  return (sizeBits + subsetBits(possibleConditions, size, size)) / 2;
}

/**
 * The bits that correct a rule set with this cover. False alarms are expected to be the same share of
 * the errors as the class is of the rows: expecting half would reward a rare class's rules for being wrong.
 */
export function exceptionBits(cover: RowSet): f64 {
  const covered = f64(countShared(cover, cover)), uncovered = rowCount - covered;
  const found = f64(countShared(cover, positives));
  const falseAlarms = covered - found, misses = positiveCount - found;
  const errors = falseAlarms + misses, expectedAlarms = (errors * positiveCount) / rowCount;
  return covered > uncovered
    ? subsetBits(covered, falseAlarms, expectedAlarms) + subsetBits(uncovered, misses, misses)
    : subsetBits(covered, falseAlarms, falseAlarms) + subsetBits(uncovered, misses, errors - expectedAlarms);
}
