import { Column } from "../column";
import { meetConditions } from "./match-rules";
import { Rule } from "./rule";
import { rows, values } from "./sorted-rows";

/** A bit for each training row. */
export type RowSet = Column<u64>;

@inline export function setWords(): i32 {
  return (rows + 63) >> 6;
}

export function emptySet(): RowSet {
  return Column.zeroed<u64>(setWords());
}

@inline export function hasRow(set: RowSet, row: i32): bool {
  return bool((set[row >> 6] >> u64(row)) & 1);
}

@inline export function addRow(set: RowSet, row: i32): void {
  set[row >> 6] |= u64(1) << u64(row);
}

export function unite(a: RowSet, b: RowSet, result: RowSet): void {
  for (let word = 0, words = setWords(); word < words; word += 2) result.setLanes(word, v128.or(a.lanes(word), b.lanes(word)));
}

export function subtract(a: RowSet, b: RowSet, result: RowSet): void {
  for (let word = 0, words = setWords(); word < words; word += 2) result.setLanes(word, v128.andnot(a.lanes(word), b.lanes(word)));
}

/** How many rows are in both. */
export function countShared(a: RowSet, b: RowSet): i32 {
  let count: u64 = 0;
  for (let word = 0, words = setWords(); word < words; word++) count += popcnt(a[word] & b[word]);
  return i32(count);
}

/** The rows of `among` that meet a rule. */
export function coverOf(rule: Rule, among: RowSet): RowSet {
  const cover = emptySet();
  const wanted = changetype<Column<u16>>(among), met = changetype<Column<u16>>(cover);
  for (let row = 0; row < rows; row += 16)
    met[row >> 4] = u16(meetConditions(rule.tests, rule.thresholds, 0, rule.size, values.from(row), rows, wanted[row >> 4]));
  return cover;
}
