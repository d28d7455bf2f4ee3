// One RIPPER rule: grown by FOIL's gain on two thirds of the rows, and pruned on the rest.
import { checkpoint } from "../arena";
import { Column } from "../column";
import { randomBelow } from "../random";
import { countShared, hasRow, RowSet, setWords } from "./row-set";
import { Rule, testOf } from "./rule";
import { between, columnOf, features, rows, sorted } from "./sorted-rows";

const MAX_CONDITIONS = 128;
// A row's part in growing. The low bit says that it takes part, the high one that it is positive.
const OUT: u8 = 0;
const NEGATIVE: u8 = 1;
const POSITIVE: u8 = 3;

let minRows = 0;
let log2Of: Column<f64> = changetype<Column<f64>>(0);
let roles: Column<u8> = changetype<Column<u8>>(0);
/** For each feature, the growing rows that the rule still covers, in order. */
let lists: Column<i32> = changetype<Column<i32>>(0);
let listSize = 0;
let positivePlaces: Column<i32> = changetype<Column<i32>>(0);
let growingRows: RowSet = changetype<RowSet>(0);
let pruningRows: Column<i32> = changetype<Column<i32>>(0);
let pruningSize = 0;
/** Pruning rows by how many leading conditions they meet: negatives at even places, positives at odd ones. */
let reached: Column<i32> = changetype<Column<i32>>(0);
let bestGain: f64 = 0;
let bestTest = 0;
/** The rows of the best test's list that are at most its threshold. */
let bestCut = 0;

export function prepareGrowing(leastRows: i32): void {
  minRows = leastRows;
  log2Of = Column.take<f64>(rows + 1);
  for (let n = 1; n <= rows; n++) log2Of[n] = Math.log2(n);
  roles = Column.take<u8>(rows);
  lists = Column.take<i32>(rows * features);
  positivePlaces = Column.take<i32>(rows);
  growingRows = Column.take<u64>(setWords());
  pruningRows = Column.take<i32>(rows);
  reached = Column.take<i32>(2 * MAX_CONDITIONS + 2);
}

/** Draws a third of the open positives, and of the open negatives, for pruning. */
export function splitRows(open: RowSet, positives: RowSet): void {
  let positivesLeft = countShared(open, positives), negativesLeft = countShared(open, open) - positivesLeft;
  let positivesWanted = positivesLeft / 3, negativesWanted = negativesLeft / 3;
  let size = 0;
  for (let word = 0, words = setWords(); word < words; word++) {
    let growing = open[word];
    for (let bits = growing; bits != 0; bits &= bits - 1) {
      const row = (word << 6) + i32(ctz(bits));
      let drawn: i32;
      if (hasRow(positives, row)) positivesWanted -= drawn = i32(randomBelow(positivesLeft--) < positivesWanted);
      else negativesWanted -= drawn = i32(randomBelow(negativesLeft--) < negativesWanted);
      growing ^= u64(drawn) << u64(row);
      pruningRows[size] = row;
      size += drawn;
    }
    growingRows[word] = growing;
  }
  pruningSize = size;
}

function assignRoles(covered: RowSet, positives: RowSet): void {
  memory.fill(roles.address(0), OUT, rows);
  for (let word = 0, words = setWords(); word < words; word++) {
    for (let bits = growingRows[word] & covered[word]; bits != 0; bits &= bits - 1) {
      const row = (word << 6) + i32(ctz(bits));
      roles[row] = hasRow(positives, row) ? POSITIVE : NEGATIVE;
    }
  }
}

@inline function consider(test: i32, cut: i32, positives: i32, covered: i32, bitsBefore: f64): void {
  const gain = positives * (log2Of[positives] - log2Of[covered] + bitsBefore);
  if (gain > bestGain && positives >= minRows) {
    bestGain = gain;
    bestTest = test;
    bestCut = cut;
  }
}

/** Filters a feature's list and tries its cuts. The best ends at a positive, so only those are looked at. */
function scanFeature(feature: i32, source: Column<i32>, sourceSize: i32): void {
  const list = lists.from(feature * rows), column = columnOf(feature), roleOf = roles, places = positivePlaces;
  let size = 0, positives = 0;
  for (let i = 0; i < sourceSize; i++) {
    const row = source[i];
    const role = i32(roleOf[row]);
    list[size] = row;
    places[positives] = size;
    size += role & 1;
    positives += role >> 1;
  }
  listSize = size;
  if (positives == size || positives == 0) return;
  const bitsBefore = log2Of[size] - log2Of[positives];
  for (let passed = 0; passed < positives; ) {
    const below = passed;
    let first = places[passed], end = first + 1;
    const value = column[list[first]];
    while (first > 0 && column[list[first - 1]] == value) first--;
    while (end < size && column[list[end]] == value) end++;
    while (passed < positives && places[passed] < end) passed++;
    if (end < size) consider(testOf(feature, false), end, passed, end, bitsBefore);
    if (first > 0) consider(testOf(feature, true), first, positives - below, size - first, bitsBefore);
  }
}

/** Adds conditions to those of `base`, which covers `covered`, until no negative is left or none gains. */
export function growRule(base: Rule, covered: RowSet, positives: RowSet): Rule {
  const rule = Rule.empty(MAX_CONDITIONS);
  rule.copy(base, base.size);
  assignRoles(covered, positives);
  for (let source = sorted, size = rows; rule.size < MAX_CONDITIONS; source = lists, size = listSize) {
    checkpoint();
    bestGain = 1e-9;
    bestTest = -1;
    for (let feature = 0; feature < features; feature++) scanFeature(feature, source.from(feature * rows), size);
    if (bestTest < 0) break;
    const list = lists.from((bestTest >> 1) * rows), column = columnOf(bestTest >> 1);
    rule.add(bestTest, between(column[list[bestCut - 1]], column[list[bestCut]]));
    const above = bestTest & 1;
    for (let i = above ? 0 : bestCut, end = above ? bestCut : listSize; i < end; i++) roles[list[i]] = OUT;
  }
  return rule;
}

/**
 * Drops the final conditions that do not pay on the pruning rows outside `ignored`.
 * A new rule is judged by its precision; one `inSet` by the errors of the whole set.
 */
export function pruneRule(rule: Rule, positives: RowSet, ignored: RowSet, inSet: bool): void {
  const size = rule.size;
  memory.fill(reached.address(0), 0, (size + 1) << 3);
  for (let i = 0; i < pruningSize; i++) {
    const row = pruningRows[i];
    if (hasRow(ignored, row)) continue;
    let met = 0;
    while (met < size && i32(columnOf(rule.tests[met] >> 1)[row] > rule.thresholds[met]) == (rule.tests[met] & 1)) met++;
    reached[2 * met + i32(hasRow(positives, row))] += 1;
  }
  let best: f64 = -Infinity, right: f64 = 0, wrong: f64 = 0;
  for (let kept = size; kept > 0; kept--) {
    wrong += reached[2 * kept];
    right += reached[2 * kept + 1];
    const worth = inSet ? right - wrong : (right + 1) / (right + wrong + 2);
    if (worth < best) continue;
    best = worth;
    rule.size = kept;
  }
}
