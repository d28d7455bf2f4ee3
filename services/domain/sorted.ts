/** The first index below `count` whose value is at least `least`, or `count`. Values must ascend. */
export function firstAtLeast(count: number, valueAt: (index: number) => number, least: number): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (valueAt(middle) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The middle value or, of two, the greater. */
export function upperMedian(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1]!;
}

/** Whether each value from `start` up to `stop` is above the one before it. */
export function ascends(values: Float32Array | Uint32Array, start: number, stop: number): boolean {
  for (let i = start + 1; i < stop; i++) if (values[i]! <= values[i - 1]!) return false;
  return true;
}

/** Each value of either list once, ascending. */
export function union(a: ArrayLike<number>, b: ArrayLike<number>): Float32Array {
  const all = new Float32Array(a.length + b.length);
  all.set(a);
  all.set(b, a.length);
  all.sort();
  let count = 0;
  for (let i = 0; i < all.length; i++) if (i === 0 || all[i] !== all[count - 1]) all[count++] = all[i]!;
  return all.slice(0, count);
}
