// RIPPER (Cohen 1995): rules for one class against the rows that earlier classes have left.
import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { seedRandom } from "../random";
import { exceptionBits, prepareLengths, ruleBits } from "./description-length";
import { growRule, prepareGrowing, pruneRule, splitRows } from "./ripper-grow";
import { addRow, countShared, coverOf, emptySet, RowSet, subtract, unite } from "./row-set";
import { Rule } from "./rule";
import { labels, rows } from "./sorted-rows";

/** Rules are added until the description is this much longer than the shortest so far. */
const SURPLUS_BITS: f64 = 64;

let remaining: RowSet = changetype<RowSet>(0);
let positives: RowSet = changetype<RowSet>(0);
let noRows: RowSet = changetype<RowSet>(0);
let noConditions: Rule = changetype<Rule>(0);
let rules: Column<Rule> = changetype<Column<Rule>>(0);
let covers: Column<RowSet> = changetype<Column<RowSet>>(0);
let isUseful: Column<bool> = changetype<Column<bool>>(0);
let count = 0;
let classMemory: usize = 0;

export function startRipper(minRows: i32, seed: u32): void {
  seedRandom(seed, 0);
  prepareGrowing(minRows);
  remaining = emptySet();
  for (let row = 0; row < rows; row++) addRow(remaining, row);
  noRows = emptySet();
  noConditions = Rule.empty(0);
  rules = Column.take<Rule>(rows);
  covers = Column.take<RowSet>(rows);
  isUseful = Column.take<bool>(rows);
  classMemory = mark();
}

function coverOfRules(start: i32, end: i32): RowSet {
  const cover = emptySet();
  for (let i = start; i < end; i++) unite(cover, covers[i], cover);
  return cover;
}

/** The set's description length without the rules that lengthen it, tried last to first. Sets `isUseful`. */
function shortestBits(): f64 {
  checkpoint();
  const position = mark();
  const earlier = Column.take<RowSet>(count + 1);
  earlier[0] = noRows;
  for (let i = 0; i < count; i++) {
    earlier[i + 1] = emptySet();
    unite(earlier[i], covers[i], earlier[i + 1]);
  }
  const later = emptySet(), others = emptySet();
  let exceptions = exceptionBits(earlier[count]), theory: f64 = 0;
  for (let i = count - 1; i >= 0; i--) {
    unite(earlier[i], later, others);
    const without = exceptionBits(others), own = ruleBits(rules[i].size);
    isUseful[i] = exceptions + own <= without;
    if (isUseful[i]) {
      theory += own;
      unite(later, covers[i], later);
    } else exceptions = without;
  }
  release(position);
  return theory + exceptions;
}

function dropUseless(): void {
  shortestBits();
  let kept = 0;
  for (let i = 0; i < count; i++) {
    rules[kept] = rules[i];
    covers[kept] = covers[i];
    kept += i32(isUseful[i]);
  }
  count = kept;
}

/** IREP*: adds rules for the positives that are not yet covered. */
function addRules(): void {
  const covered = coverOfRules(0, count), open = emptySet();
  let theory: f64 = 0;
  for (let i = 0; i < count; i++) theory += ruleBits(rules[i].size);
  let shortest = theory + exceptionBits(covered);
  while (count < rows) {
    subtract(remaining, covered, open);
    if (countShared(open, positives) == 0) break;
    splitRows(open, positives);
    const rule = growRule(noConditions, open, positives);
    if (rule.size == 0) break;
    pruneRule(rule, positives, noRows, false);
    const cover = coverOf(rule, remaining), gained = coverOf(rule, open);
    if (2 * countShared(gained, positives) <= countShared(gained, gained)) break;
    unite(covered, cover, covered);
    theory += ruleBits(rule.size);
    const bits = theory + exceptionBits(covered);
    if (bits > shortest + SURPLUS_BITS) break;
    shortest = min(shortest, bits);
    rules[count] = rule;
    covers[count++] = cover;
  }
  dropUseless();
}

/** Keeps the best of a rule, a replacement grown afresh and a revision grown from it. */
function optimise(place: i32): void {
  const original = rules[place], originalCover = covers[place];
  const open = coverOfRules(0, place), later = coverOfRules(place + 1, count);
  subtract(remaining, open, open);
  splitRows(open, positives);
  let best = original, bestCover = originalCover, shortest = shortestBits();
  for (let revises = 0; revises < 2; revises++) {
    const rule = revises ? growRule(original, originalCover, positives) : growRule(noConditions, open, positives);
    if (rule.size == 0) continue;
    // Later rules take their rows whatever this one says.
    pruneRule(rule, positives, later, true);
    rules[place] = rule;
    covers[place] = coverOf(rule, remaining);
    const bits = shortestBits();
    if (bits >= shortest) continue;
    shortest = bits;
    best = rule;
    bestCover = covers[place];
  }
  rules[place] = best;
  covers[place] = bestCover;
}

/** Learns a class's rules and takes their rows away. Returns how many there are; they last until the next call. */
export function learnRipperClass(label: i32, passes: i32): i32 {
  release(classMemory);
  positives = emptySet();
  for (let row = 0; row < rows; row++) if (labels[row] == label) addRow(positives, row);
  prepareLengths(remaining, positives);
  count = 0;
  addRules();
  for (let pass = 0; pass < passes; pass++) {
    for (let place = 0; place < count; place++) optimise(place);
    addRules();
  }
  subtract(remaining, coverOfRules(0, count), remaining);
  return count;
}

export function ripperRule(place: i32): Rule {
  return rules[place];
}
