import { Column } from "../column";
import { anyAbove, RUN, screenTile, skipQuiet, TILE } from "./skip-quiet";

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

@inline function copyHit(to: Hit, from: Hit): void {
  to.sample = from.sample;
  to.width = from.width;
  to.snr = from.snr;
}

/** Appends one boxcar's hits to its list, keeping only the best of those within half its width. */
function slide(sums: Column<f32>, start: i32, end: i32, width: i32, threshold: f32, list: usize, count: i32): i32 {
  const perRoot: f32 = 1 / sqrt(f32(width));
  const bar = threshold / perRoot;
  const half = width >> 1;
  let best = count > 0 ? hitAt(list, count - 1).sample - half : -width - 1;
  let bestSum: f32 = count > 0 ? sums[best + width] - sums[best] : 0;
  while ((start = skipQuiet(sums, start, end, width, bar)) < end) {
    const stop = min(end, start + RUN);
    if (stop - 1 - best <= half && !anyAbove(sums.address(start), sums.address(start + width), f32x4.splat(bestSum))) {
      start = stop;
      continue;
    }
    for (; start < stop; start++) {
      const sum = sums[start + width] - sums[start];
      if (sum <= bar) continue;
      if (start - best > half) count++;
      else if (sum <= bestSum) continue;
      best = start;
      bestSum = sum;
      const hit = hitAt(list, count - 1);
      hit.sample = start + half;
      hit.width = width;
      hit.snr = sum * perRoot;
    }
  }
  return count;
}

function mergeInto(hits: usize, count: i32, list: usize, added: i32): void {
  while (added > 0) {
    const older = count > 0 && hitAt(hits, count - 1).sample >= hitAt(list, added - 1).sample;
    const to = hitAt(hits, count + added - 1);
    copyHit(to, older ? hitAt(hits, --count) : hitAt(list, --added));
  }
}

/** How far apart two hits may be, and still count as one. */
@inline function reach(width: i32, otherWidth: i32, anyOverlap: bool): i32 {
  return anyOverlap ? (width + otherWidth) >> 1 : max(max(width, otherWidth) >> 1, 1);
}

/** Of two hits that are close, drops the fainter. As in PRESTO, a hit that is beaten still drops those just after it. */
function prune(hits: usize, count: i32, widest: i32, anyOverlap: bool): i32 {
  let kept = 0;
  // A bright pulse has a hit in every sample. Trying the last winner first spares each of them a long look ahead.
  let winner = 0;
  for (let i = 0; i < count; i++) {
    const hit = hitAt(hits, i);
    const width = hit.width;
    if (width < 0) continue;
    const rival = hitAt(hits, winner);
    let beaten = winner > i && rival.width > 0 && rival.snr >= hit.snr && rival.sample - hit.sample <= reach(width, rival.width, anyOverlap);
    for (let j = i + 1; j < count; j++) {
      const other = hitAt(hits, j);
      const gap = other.sample - hit.sample;
      if (gap > reach(width, beaten ? width : widest, anyOverlap)) break;
      if (other.width < 0 || gap > reach(width, other.width, anyOverlap)) continue;
      if (hit.snr > other.snr) {
        other.width = -1;
      } else if (!beaten) {
        beaten = true;
        winner = j;
      }
    }
    if (!beaten) copyHit(hitAt(hits, kept++), hit);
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
    screenTile(sums, start, count);
    for (let w = 0; w < widthCount; w++) {
      found[w] = slide(sums, start, min(start + TILE, count - widths[w] + 1), widths[w], threshold, lists[w], found[w]);
    }
  }
  let total = 0;
  // The wide boxcars have the fewest hits, so they are merged first.
  for (let w = widthCount - 1; w >= 0; w--) {
    mergeInto(hits, total, lists[w], found[w]);
    total += found[w];
  }
  return prune(hits, total, widths[widthCount - 1], anyOverlap);
}
