import { Column } from "../column";

/** Features that share one pass over a node's rows. */
export const GROUP = 4;

@inline function addToBin(histogram: usize, bins: usize, offset: usize, stats: v128): void {
  const at = histogram + (usize(load<u16>(bins + offset)) << 4);
  v128.store(at, f32x4.add(v128.load(at), stats));
}

// Inlined with a constant `width`, so that each width gets a loop with no test in it.
@inline function addRows(width: i32, rows: Column<i32>, count: i32, stats: usize, columns: Column<usize>, first: usize, stride: usize): void {
  const a = columns[0], b = columns[1], c = columns[2], d = columns[3];
  const second = first + stride, third = second + stride, fourth = third + stride;
  for (let at = rows.address(0), end = rows.address(count); at < end; at += 4) {
    const offset = usize(load<i32>(at)) << 1;
    const row = v128.load(stats + (offset << 3));
    addToBin(first, a, offset, row);
    if (width > 1) addToBin(second, b, offset, row);
    if (width > 2) addToBin(third, c, offset, row);
    if (width > 3) addToBin(fourth, d, offset, row);
  }
}

/** Adds one plane of the rows' stats to the histograms, `stride` bytes apart, of `width` columns of bins. */
export function fillHistograms(width: i32, rows: Column<i32>, count: i32, stats: usize, columns: Column<usize>, first: usize, stride: usize): void {
  if (width == 4) addRows(4, rows, count, stats, columns, first, stride);
  else if (width == 3) addRows(3, rows, count, stats, columns, first, stride);
  else if (width == 2) addRows(2, rows, count, stats, columns, first, stride);
  else addRows(1, rows, count, stats, columns, first, stride);
}

/** Lists the bins that have weight, and returns their number. */
export function listFilledBins(histogram: Column<f32>, binCount: i32, filled: Column<i32>): i32 {
  let found = 0;
  for (let bin = 0; bin < binCount; bin++) {
    filled[found] = bin;
    found += i32(load<u32>(histogram.address(bin << 2)) != 0);
  }
  return found;
}

/** The same from the rows, which is quicker where they are far fewer than the bins. `seen` comes and goes all zero. */
export function listBinsOfRows(rows: Column<i32>, count: i32, bins: Column<u16>, binCount: i32, seen: Column<u64>, filled: Column<i32>): i32 {
  for (let i = 0; i < count; i++) {
    const bin = i32(bins[rows[i]]);
    seen[bin >> 6] |= u64(1) << u64(bin);
  }
  let found = 0;
  for (let word = 0; word << 6 < binCount; word++) {
    for (let bits = seen[word]; bits != 0; bits &= bits - 1) filled[found++] = (word << 6) + i32(ctz(bits));
    seen[word] = 0;
  }
  return found;
}
