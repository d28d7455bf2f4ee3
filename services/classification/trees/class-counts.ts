import { invalid } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";

/** A leaf's or rule's commonest class and how it fared in training, such as `pulsar (120 rows, 3 wrong)`. */
export function showCounts(counts: ArrayLike<number>, classes: readonly string[]): string {
  const list = Array.from(counts);
  const [rows, right] = [list.reduce((sum, count) => sum + count), Math.max(...list)];
  const wrong = rows > right ? `, ${rows - right} wrong` : "";
  return `${classes[list.indexOf(right)]} (${rows} ${rows === 1 ? "row" : "rows"}${wrong})`;
}

/** Stored counts, `classes` at a time, must each give shares. */
export function checkCounts(name: string, counts: Float32Array, classes: number): void {
  const isCount = (count: number) => Number.isInteger(count) && count >= 0 && count <= LIMITS.tableCells;
  for (let start = 0; start < counts.length; start += classes) {
    const group = counts.subarray(start, start + classes);
    if (!group.every(isCount) || !group.some(Boolean))
      throw invalid(`parameters.${name}: those from ${start} are not counts of rows`);
  }
}
