import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { greater, lesser } from "../lanes";
import { orderOfKeys, risingKey } from "../sort";
import { Beam, CHUNK } from "./beam";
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

const MOST_STEPS = 24;

const tops = changetype<Column<i32>>(memory.data(4 * CHUNK, 4));

/** The first brighter event along `links`, if it comes before the S/N has dipped; else the event itself. */
@inline function lookOverDips(beam: Beam, links: Column<i32>, event: i32): i32 {
  const snr = beam.snr;
  const lowest = snr[event] - LEAST_DIP;
  for (let other = links[event], steps = 0; other != NONE && snr[other] > lowest && steps < MOST_STEPS; steps++) {
    if (beam.outshines(other, event)) return other;
    other = links[other];
  }
  return event;
}

function pointUphill(beam: Beam, links: Links, peakOf: Column<i32>, start: i32, stop: i32): void {
  let topCount = 0;
  for (let event = start; event < stop; event++) {
    const ahead = select(links.ahead[event], event, links.ahead[event] != NONE);
    const behind = select(links.behind[event], event, links.behind[event] != NONE);
    const higher = select(ahead, event, beam.outshines(ahead, event));
    const highest = select(behind, higher, beam.outshines(behind, higher));
    peakOf[event] = highest;
    tops[topCount] = event;
    topCount += i32(highest == event);
  }
  // Most tops are ripples. Stepping over them here leaves few saddles to sort.
  for (let i = 0; i < topCount; i++) {
    const event = tops[i];
    const behind = lookOverDips(beam, links.behind, event);
    peakOf[event] = behind != event ? behind : lookOverDips(beam, links.ahead, event);
  }
}

/** Lists the links between two hills as 2 * event, plus 1 if behind, with keys that fall as their S/N rises. */
function listSaddles(beam: Beam, links: Links, peakOf: Column<i32>, start: i32, stop: i32, saddles: Column<i32>, keys: Column<u32>, count: i32): i32 {
  const snr = beam.snr;
  for (let event = start; event < stop; event++) {
    const ahead = select(links.ahead[event], event, links.ahead[event] != NONE);
    const behind = select(links.behind[event], event, links.behind[event] != NONE);
    if (peakOf[ahead] != peakOf[event]) {
      saddles[count] = 2 * event;
      keys[count++] = ~risingKey(lesser(snr[event], snr[ahead]));
    }
    if (peakOf[behind] != peakOf[event] && links.ahead[behind] != event) {
      saddles[count] = 2 * event + 1;
      keys[count++] = ~risingKey(lesser(snr[event], snr[behind]));
    }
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
    const widestS = greater(greater(widthS[event], widthS[other]), greater(widthS[a], widthS[b]));
    const isStreak = widestS <= STREAK_WIDENING * widthS[lower] && beam.downfact[lower] <= STREAK_SAMPLES;
    const leastDip = isStreak ? LEAST_STREAK_DIP : LEAST_DIP;
    if (snr[lower] * (1 - LEAST_DIP_SHARE) - lesser(snr[event], snr[other]) < leastDip) joinRoots(beam, peakOf, a, b);
  }
}

/**
 * Sends each event uphill to a peak of S/N, then joins the peaks that only a shallow dip divides. An event's root
 * in `peakOf` is then its peak, and in `clusterOf` the brightest event that it is linked to at all. A storm is one
 * cluster of many peaks, so it cannot swallow a pulse.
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
  release(position);
}
