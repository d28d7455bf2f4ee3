// Holte's (1993) 1R: a rule on one feature, which gives each of its intervals one class.
import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { sortFeature } from "../sort-feature";

// An interval needs so many rows of its class.
const LEAST_ROWS = 6;

let classes = 0;
let rows = 0;
// In order of value.
let sorted = changetype<Column<f32>>(0);
let labels = changetype<Column<i32>>(0);
let folds = changetype<Column<i32>>(0);

@inline function commonest(counts: Column<i32>): i32 {
  let best = 0;
  for (let k = 1; k < classes; k++) if (counts[k] > counts[best]) best = k;
  return best;
}

// Learns the rule without the rows of `fold`, and returns how many of those it gets right.
function testFold(fold: i32, interval: Column<i32>, run: Column<i32>): i32 {
  for (let k = 0; k < classes; k++) interval[k] = 0;
  let right = 0, tested = 0, previous: f64 = 0;
  for (let i = 0; i < rows; ) {
    const value = sorted[i];
    let count = 0;
    for (let k = 0; k < classes; k++) run[k] = 0;
    for (; i < rows && sorted[i] == value; i++)
      if (folds[i] != fold) { run[labels[i]] += 1; count++; }
    if (count == 0) continue;
    const label = commonest(interval);
    if (interval[label] >= LEAST_ROWS && commonest(run) != label) {
      for (const edge = (previous + value) / 2; sorted[tested] < edge; tested++) right += i32(folds[tested] == fold && labels[tested] == label);
      for (let k = 0; k < classes; k++) interval[k] = 0;
    }
    for (let k = 0; k < classes; k++) interval[k] += run[k];
    previous = value;
  }
  for (const label = commonest(interval); tested < rows; tested++) right += i32(folds[tested] == fold && labels[tested] == label);
  return right;
}

/** How many rows the rule gets right, cross-validated on the given folds. */
export function countOneRuleHits(values: Column<f32>, rowLabels: Column<i32>, rowFolds: Column<i32>, rowCount: i32, classCount: i32, foldCount: i32): i32 {
  const position = mark();
  classes = classCount;
  rows = rowCount;
  const order = sortFeature(values, rows);
  sorted = Column.take<f32>(rows);
  labels = Column.take<i32>(rows);
  folds = Column.take<i32>(rows);
  for (let i = 0; i < rows; i++) {
    sorted[i] = values[order[i]];
    labels[i] = rowLabels[order[i]];
    folds[i] = rowFolds[order[i]];
  }
  const interval = Column.take<i32>(classes), run = Column.take<i32>(classes);
  let right = 0;
  for (let fold = 0; fold < foldCount; fold++) {
    checkpoint();
    right += testFold(fold, interval, run);
  }
  release(position);
  return right;
}
