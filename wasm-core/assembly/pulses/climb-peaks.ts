import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { orderOfKeys, risingKey } from "../sort";
import { Beam } from "./beam";
import { flatten, joinRoots, NONE, rootOf } from "./disjoint-sets";
import { linkEvents, Links } from "./link-events";

// Noise moves the S/N by about 1 between independent trials; a change of boxcar moves it by a few per cent.
const LEAST_DIP: f32 = 1.2;
const LEAST_DIP_SHARE: f32 = 0.05;
// A pulse widens as it fades. A boxcar that stays within a few samples marks one streak of interference, whose
// trials each have noise of their own, and so deep dips.
const LEAST_STREAK_DIP: f32 = 4;
const STREAK_WIDENING: f32 = 2.1;
const STREAK_SAMPLES: u32 = 6;

const CHUNK = 1024;

function pointUphill(beam: Beam, links: Links, peakOf: Column<i32>, start: i32, stop: i32): void {
  for (let event = start; event < stop; event++) {
    const ahead = select(links.ahead[event], event, links.ahead[event] != NONE);
    const behind = select(links.behind[event], event, links.behind[event] != NONE);
    const higher = select(ahead, event, beam.outshines(ahead, event));
    peakOf[event] = select(behind, higher, beam.outshines(behind, higher));
  }
}

/** Lists the links between two hills as 2 * event, plus 1 if behind, with keys that fall as their S/N rises. */
function listSaddles(beam: Beam, links: Links, peakOf: Column<i32>, start: i32, stop: i32, saddles: Column<i32>, keys: Column<u32>, count: i32): i32 {
  const snr = beam.snr;
  for (let event = start; event < stop; event++) {
    const ahead = select(links.ahead[event], event, links.ahead[event] != NONE);
    saddles[count] = 2 * event;
    keys[count] = ~risingKey(min(snr[event], snr[ahead]));
    count += i32(peakOf[ahead] != peakOf[event]);
    const behind = links.behind[event];
    if (behind == NONE || links.ahead[behind] == event || peakOf[behind] == peakOf[event]) continue;
    saddles[count] = 2 * event + 1;
    keys[count++] = ~risingKey(min(snr[event], snr[behind]));
  }
  return count;
}

function crossSaddles(beam: Beam, links: Links, peakOf: Column<i32>, clusterOf: Column<i32>, saddles: Column<i32>, order: Column<i32>, count: i32): void {
  const snr = beam.snr;
  const widthS = beam.widthS;
  for (let i = 0; i < count; i++) {
    const saddle = saddles[order[i]];
    const event = saddle >> 1;
    const other = saddle & 1 ? links.behind[event] : links.ahead[event];
    const a = rootOf(peakOf, event);
    const b = rootOf(peakOf, other);
    if (a == b) continue;
    joinRoots(beam, clusterOf, rootOf(clusterOf, a), rootOf(clusterOf, b));
    const lower = select(b, a, beam.outshines(a, b));
    const widestS = max(max(widthS[event], widthS[other]), max(widthS[a], widthS[b]));
    const isStreak = widestS <= STREAK_WIDENING * widthS[lower] && beam.downfact[lower] <= STREAK_SAMPLES;
    const leastDip = isStreak ? LEAST_STREAK_DIP : LEAST_DIP;
    if (snr[lower] * (1 - LEAST_DIP_SHARE) - min(snr[event], snr[other]) < leastDip) joinRoots(beam, peakOf, a, b);
  }
}

/**
 * Sends each event uphill to a peak of S/N, then joins the peaks that only a shallow dip divides. Sets each event's
 * peak in `peakOf`, and in `clusterOf` the brightest event that it is linked to at all. A storm is one cluster of
 * many peaks, so it cannot swallow a pulse.
 */
export function climbPeaks(beam: Beam, peakOf: Column<i32>, clusterOf: Column<i32>): void {
  const position = mark();
  const links = linkEvents(beam);
  for (let start = 0; start < beam.count; start += CHUNK) pointUphill(beam, links, peakOf, start, min(start + CHUNK, beam.count));
  flatten(beam, peakOf);
  memory.copy(clusterOf.address(0), peakOf.address(0), usize(beam.count) << 2);

  const saddles = Column.take<i32>(2 * beam.count);
  const keys = Column.take<u32>(2 * beam.count);
  let count = 0;
  for (let start = 0; start < beam.count; start += CHUNK) {
    count = listSaddles(beam, links, peakOf, start, min(start + CHUNK, beam.count), saddles, keys, count);
  }
  const order = orderOfKeys(keys, count);
  for (let start = 0; start < count; start += CHUNK) {
    crossSaddles(beam, links, peakOf, clusterOf, saddles, order.from(start), min(CHUNK, count - start));
    checkpoint();
  }
  flatten(beam, peakOf);
  flatten(beam, clusterOf);
  release(position);
}
