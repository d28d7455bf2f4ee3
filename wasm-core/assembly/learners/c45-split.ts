// C4.5's choice of a test, with release 8's charge for numeric features (Quinlan 1996).
import { checkpoint } from "../arena";
import { Column } from "../column";
import { countErrors, counts, LEAF, Node, prepareEstimates } from "./c45-node";
import { between, classes, columnOf, features, labels, rows } from "./sorted-rows";

// Information is summed in whole units, so that nothing drifts along a list.
const UNITS_PER_BIT: f64 = 16777216;
/** Rounding can part equal gains by this much. Of equal cuts and features, the first wins. */
const TIE_UNITS = 8;
const ROWS_PER_CHECKPOINT = 1 << 20;

/** Each feature's list of rows. A node owns the same stretch of each. */
export let lists: Column<i32> = changetype<Column<i32>>(0);
let minRows = 0;
/** How much n log n grows from n to n + 1. */
let growth: Column<i32> = changetype<Column<i32>>(0);
let leftCounts: Column<i32> = changetype<Column<i32>>(0);
/** For each feature, the bits that its best cut gains, and the rows left of that cut. */
let gains: Column<f64> = changetype<Column<f64>>(0);
let leftSizes: Column<i32> = changetype<Column<i32>>(0);
let goesRight: Column<u8> = changetype<Column<u8>>(0);
let spare: Column<i32> = changetype<Column<i32>>(0);
let scanned = 0;

@inline function nLogN(n: i32): f64 {
  return n > 0 ? f64(n) * Math.log2(n) : 0;
}

export function prepareSplits(rowLists: Column<i32>, leastRows: i32, confidence: f64): void {
  prepareEstimates(confidence);
  lists = rowLists;
  minRows = leastRows;
  growth = Column.take<i32>(rows);
  leftCounts = Column.take<i32>(classes);
  gains = Column.take<f64>(features);
  leftSizes = Column.take<i32>(features);
  goesRight = Column.take<u8>(rows);
  spare = Column.take<i32>(rows);
  let last: i64 = 0;
  for (let n = 0; n < rows; n++) {
    const next = i64(nLogN(n + 1) * UNITS_PER_BIT);
    growth[n] = i32(next - last);
    last = next;
  }
}

/** The entropy of a node's classes, in bits a row. */
export function entropyOf(node: Node): f64 {
  countErrors(lists, node.start, node.end);
  let bits = nLogN(node.size);
  for (let label = 0; label < classes; label++) bits -= nLogN(counts[label]);
  return bits / node.size;
}

/** Moves the rows to the left one by one, and keeps the best cut that leaves `margin` rows on each side. */
function scanFeature(feature: i32, list: Column<i32>, size: i32, margin: i32): void {
  const column = columnOf(feature), classOf = labels, step = growth, left = leftCounts, all = counts;
  for (let label = 0; label < classes; label++) left[label] = 0;
  let gain: i64 = 0, best: i64 = 0;
  let cuts = 0, bestSize = 0;
  let row = list[0];
  let value = column[row];
  for (let moved = 1; moved <= size - margin; moved++) {
    const label = classOf[row];
    const before = left[label];
    left[label] = before + 1;
    gain += step[before] - step[all[label] - before - 1] - step[moved - 1] + step[size - moved];
    row = list[moved];
    const next = column[row];
    const isCut = i32(value < next) & i32(moved >= margin);
    value = next;
    cuts += isCut;
    if (isCut & i32(gain > best + TIE_UNITS)) {
      best = gain;
      bestSize = moved;
    }
  }
  // Naming one cut of many costs bits too. Without this, features with many values would always win.
  gains[feature] = bestSize > 0 ? f64(best) / UNITS_PER_BIT - Math.log2(cuts) : 0;
  leftSizes[feature] = bestSize;
}

/** Of the features that gain at least the average, the one with the best gain ratio. */
function chooseFeature(size: i32): i32 {
  const noGain = 1e-6 * size;
  let sum: f64 = 0, useful = 0;
  for (let feature = 0; feature < features; feature++) {
    if (gains[feature] <= noGain) continue;
    sum += gains[feature];
    useful++;
  }
  if (useful == 0) return LEAF;
  const least = max(noGain, sum / useful - 1e-3 * size);
  let chosen = LEAF, best: f64 = 0;
  for (let feature = 0; feature < features; feature++) {
    if (gains[feature] <= least) continue;
    const ratio = gains[feature] / (nLogN(size) - nLogN(leftSizes[feature]) - nLogN(size - leftSizes[feature]));
    if (chosen != LEAF && ratio <= best + 1e-7) continue;
    best = ratio;
    chosen = feature;
  }
  return chosen;
}

/** Keeps the order within each side. */
function partition(list: Column<i32>, size: i32): void {
  const side = goesRight, rights = spare;
  let left = 0, right = 0;
  for (let i = 0; i < size; i++) {
    const row = list[i];
    const isRight = i32(side[row]);
    list[left] = row;
    rights[right] = row;
    left += 1 - isRight;
    right += isRight;
  }
  memory.copy(list.address(left), rights.address(0), right << 2);
}

/** Gives a leaf a test and two leaves of its own, unless no test is worth it. */
export function split(node: Node): bool {
  const start = node.start, size = node.size;
  if (size < 2 * minRows || countErrors(lists, start, node.end) == 0) return false;
  const margin = max(minRows, min(25, i32(Math.ceil(f64(size) / f64(10 * classes)))));
  for (let feature = 0; feature < features; feature++) {
    scanFeature(feature, lists.from(feature * rows + start), size, margin);
    scanned += size;
    if (scanned < ROWS_PER_CHECKPOINT) continue;
    scanned = 0;
    checkpoint();
  }
  const chosen = chooseFeature(size);
  if (chosen == LEAF) return false;

  const list = lists.from(chosen * rows + start), column = columnOf(chosen);
  const leftSize = leftSizes[chosen];
  node.feature = chosen;
  node.threshold = between(column[list[leftSize - 1]], column[list[leftSize]]);
  node.left = Node.leaf(start, start + leftSize);
  node.right = Node.leaf(start + leftSize, node.end);
  for (let i = 0; i < size; i++) goesRight[list[i]] = u8(i >= leftSize);
  for (let feature = 0; feature < features; feature++)
    if (feature != chosen) partition(lists.from(feature * rows + start), size);
  return true;
}
