// Fayyad and Irani's (1993) discretisation. Information is in nats, for all the rows and not for each.
import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { sortFeature } from "../sort-feature";

let classes = 0;
// n ln n, for each count.
let growth = changetype<Column<f64>>(0);
// In order of value.
let sorted = changetype<Column<f32>>(0);
let labels = changetype<Column<i32>>(0);
let left = changetype<Column<i32>>(0);
let right = changetype<Column<i32>>(0);

export function prepareDiscretising(rows: i32, classCount: i32): void {
  classes = classCount;
  growth = Column.zeroed<f64>(rows + 1);
  for (let n = 2; n <= rows; n++) growth[n] = f64(n) * Math.log(n);
  sorted = Column.take<f32>(rows);
  labels = Column.take<i32>(rows);
  left = Column.take<i32>(classes);
  right = Column.take<i32>(classes);
}

function countClasses(start: i32, end: i32, counts: Column<i32>): void {
  for (let k = 0; k < classes; k++) counts[k] = 0;
  for (let i = start; i < end; i++) counts[labels[i]] += 1;
}

@inline function information(counts: Column<i32>, total: i32): f64 {
  let sum = growth[total];
  for (let k = 0; k < classes; k++) sum -= growth[counts[k]];
  return sum;
}

function present(counts: Column<i32>): f64 {
  let found = 0;
  for (let k = 0; k < classes; k++) found += i32(counts[k] > 0);
  return found;
}

// The first row after the best cut of a stretch, or 0 where naming that cut would cost more than it tells.
function findCut(start: i32, end: i32): i32 {
  countClasses(start, start, left);
  countClasses(start, end, right);
  const before = information(right, end - start), kinds = present(right);
  let best = before, cut = 0, choices = 0;
  for (let i = start + 1; i < end; i++) {
    left[labels[i - 1]] += 1;
    right[labels[i - 1]] -= 1;
    if (sorted[i - 1] == sorted[i]) continue;
    choices++;
    const after = information(left, i - start) + information(right, end - i);
    if (after < best) { best = after; cut = i; }
  }
  if (cut == 0 || kinds < 2) return 0;
  countClasses(start, cut, left);
  countClasses(cut, end, right);
  const sides = present(left) * information(left, cut - start) / (cut - start) + present(right) * information(right, end - cut) / (end - cut);
  const cost = Math.log(choices) + Math.log(Math.pow(3, kinds) - 2) - kinds * before / (end - start) + sides;
  return before - best > cost ? cut : 0;
}

/** Cuts a feature into intervals. `out` gets the information in the class, in the interval, and in both. */
export function discretise(values: Column<f32>, rowLabels: Column<i32>, rows: i32, out: Column<f64>): void {
  const position = mark();
  const order = sortFeature(values, rows);
  for (let i = 0; i < rows; i++) {
    sorted[i] = values[order[i]];
    labels[i] = rowLabels[order[i]];
  }
  countClasses(0, rows, left);
  out[0] = information(left, rows);
  out[1] = out[2] = growth[rows];
  // The ends of the stretches still to be cut, the nearest last.
  const ends = order;
  ends[0] = rows;
  for (let start = 0, waiting = 1; waiting > 0; ) {
    checkpoint();
    const end = ends[waiting - 1], cut = findCut(start, end);
    if (cut > 0) {
      ends[waiting++] = cut;
      continue;
    }
    countClasses(start, end, left);
    out[1] -= growth[end - start];
    out[2] += information(left, end - start) - growth[end - start];
    start = end;
    waiting--;
  }
  release(position);
}
