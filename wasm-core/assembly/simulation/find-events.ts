import { Column } from "../column";

// Every boxcar passes over this many sums before the next are read, so that they stay in the nearest cache.
const TILE = 2048;

@unmanaged
class Hit {
  sample: i32;
  /** Negative once pruned. */
  width: i32;
  snr: f32;
}

@inline function hitAt(hits: usize, index: i32): Hit {
  return changetype<Hit>(hits + usize(index) * offsetof<Hit>());
}

@inline function boxcars(left: usize, right: usize, offset: usize): v128 {
  return f32x4.sub(v128.load(right + offset), v128.load(left + offset));
}

/** The start of the first run of 32 boxcars that holds one above `bar`, or `end` or more. */
function skipQuiet(sums: Column<f32>, start: i32, end: i32, width: i32, bar: f32): i32 {
  const bars = f32x4.splat(bar);
  for (; start < end; start += 32) {
    const left = sums.address(start);
    const right = sums.address(start + width);
    const a = f32x4.pmax(boxcars(left, right, 0), boxcars(left, right, 16));
    const b = f32x4.pmax(boxcars(left, right, 32), boxcars(left, right, 48));
    const c = f32x4.pmax(boxcars(left, right, 64), boxcars(left, right, 80));
    const d = f32x4.pmax(boxcars(left, right, 96), boxcars(left, right, 112));
    if (v128.any_true(f32x4.gt(f32x4.pmax(f32x4.pmax(a, b), f32x4.pmax(c, d)), bars))) break;
  }
  return start;
}

/** Appends one boxcar's hits to its list, keeping only the best of those within half its width. */
function slide(sums: Column<f32>, start: i32, end: i32, width: i32, threshold: f32, list: usize, count: i32): i32 {
  const root = sqrt(f32(width));
  const bar = threshold * root;
  while ((start = skipQuiet(sums, start, end, width, bar)) < end) {
    for (const stop = min(end, start + 32); start < stop; start++) {
      const sum = sums[start + width] - sums[start];
      if (sum <= bar) continue;
      const sample = start + (width >> 1);
      const snr = sum / root;
      if (count == 0 || sample - hitAt(list, count - 1).sample > width >> 1) count++;
      else if (snr < hitAt(list, count - 1).snr) continue;
      const hit = hitAt(list, count - 1);
      hit.sample = sample;
      hit.width = width;
      hit.snr = snr;
    }
  }
  return count;
}

function mergeInto(hits: usize, count: i32, list: usize, added: i32): void {
  while (added > 0) {
    const older = count > 0 && hitAt(hits, count - 1).sample > hitAt(list, added - 1).sample;
    const to = hitAt(hits, count + added - 1);
    const from = older ? hitAt(hits, --count) : hitAt(list, --added);
    to.sample = from.sample;
    to.width = from.width;
    to.snr = from.snr;
  }
}

/** Of two hits that are close, drops the fainter. As in PRESTO, one that is dropped in its turn finishes that turn. */
function prune(hits: usize, count: i32, widest: i32, anyOverlap: bool): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const hit = hitAt(hits, i);
    const width = hit.width;
    if (width < 0) continue;
    const horizon = anyOverlap ? (width + widest) >> 1 : max(widest >> 1, 1);
    let beaten = false;
    for (let j = i + 1; j < count; j++) {
      const other = hitAt(hits, j);
      const gap = other.sample - hit.sample;
      if (gap > horizon) break;
      if (other.width < 0 || gap > (anyOverlap ? (width + other.width) >> 1 : max(max(width, other.width) >> 1, 1))) continue;
      if (hit.snr > other.snr) other.width = -1;
      else beaten = true;
    }
    if (!beaten) memory.copy(changetype<usize>(hitAt(hits, kept++)), changetype<usize>(hit), offsetof<Hit>());
  }
  return kept;
}

/**
 * Slides boxcars of rising `widths` along a series of `count` samples, given as running sums. Leaves the events in
 * `hits` in order of time, each as sample, width and S/N, and returns their number. `lists` holds room for each
 * boxcar's own hits, and `found` for their number.
 */
export function findEvents(
  sums: Column<f32>, count: i32, widths: Column<i32>, widthCount: i32, threshold: f32, anyOverlap: bool,
  lists: Column<usize>, found: Column<i32>, hits: usize,
): i32 {
  for (let w = 0; w < widthCount; w++) found[w] = 0;
  for (let start = 0; start < count; start += TILE) {
    for (let w = 0; w < widthCount; w++) {
      found[w] = slide(sums, start, min(start + TILE, count - widths[w] + 1), widths[w], threshold, lists[w], found[w]);
    }
  }
  let total = 0;
  for (let w = 0; w < widthCount; w++) {
    mergeInto(hits, total, lists[w], found[w]);
    total += found[w];
  }
  return prune(hits, total, widths[widthCount - 1], anyOverlap);
}
