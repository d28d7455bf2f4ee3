import { checkpoint } from "../arena";
import { Column } from "../column";
import { lowerBound } from "../sort";
import { Beam, MID_BAND, record } from "./beam";
import { timesAfter } from "./bow-tie";
import { NONE } from "./disjoint-sets";

// A faint pulse dips under the threshold for a few trials.
const TRIALS_AHEAD = 10;
// A pulse widens gradually from trial to trial, so a boxcar of another size at the same place is another thing.
const WIDTH_RATIO: f32 = 3.5;
// Only so many events nearest in time are looked at, half on each side: one vector, however dense a storm is.
const NEIGHBOURS = 4;

/** For each event, the brightest event that continues it in a higher trial and in a lower one, or NONE. */
@unmanaged
export class Links {
  ahead: Column<i32>;
  behind: Column<i32>;
  /** The S/N of the event behind, or 0. */
  behindSnr: Column<f32>;
}

/** A mask of those of the four events from `first` whose boxcar overlaps one of `width` at `expectedS`, and is alike. */
@inline function overlapping(beam: Beam, first: i32, expectedS: f64, width: f32, slackS: f32): v128 {
  const apartS = f32x4.abs(timesAfter(beam.timeS, first, expectedS));
  const widths = beam.widthS.lanes(first);
  const reachS = f32x4.add(f32x4.mul(widths, f32x4.splat(0.5)), f32x4.splat(0.5 * width + slackS));
  const wideEnough = f32x4.ge(widths, f32x4.splat(width * (1 / WIDTH_RATIO)));
  const alike = v128.and(wideEnough, f32x4.le(widths, f32x4.splat(width * WIDTH_RATIO)));
  return v128.and(alike, f32x4.le(apartS, reachS));
}

/** Links the `open` events of trial `from`, not yet linked ahead, to those of trial `to`. Returns how many remain. */
function linkTrials(beam: Beam, links: Links, from: i32, to: i32, open: Column<i32>, openCount: i32): i32 {
  const start = beam.trialStart[to];
  const stop = beam.trialStart[to + 1];
  if (start == stop) return openCount;
  const timeS = beam.timeS;
  const snr = beam.snr;
  const ahead = links.ahead;
  const behind = links.behind;
  const behindSnr = links.behindSnr;
  const sweepS = beam.sweepSPerDm * f64(beam.trialDms[to] - beam.trialDms[from]);
  const shiftS = MID_BAND * sweepS;
  const slackS = f32((1 - MID_BAND) * sweepS);
  const isSparse = 4 * openCount < stop - start;
  const lanes = i32x4(0, 1, 2, 3);
  let cursor = start;
  let remaining = 0;
  for (let i = 0; i < openCount; i++) {
    const event = open[i];
    const expectedS = timeS[event] - shiftS;
    if (isSparse) cursor = lowerBound(timeS, start, stop, expectedS);
    else {
      const expected = f64x2.splat(expectedS);
      let passed = 0;
      do {
        const earlier = i64x2.bitmask(f64x2.lt(timeS.lanes(cursor), expected)) | (i64x2.bitmask(f64x2.lt(timeS.lanes(cursor + 2), expected)) << 2);
        passed = min(ctz(~earlier), stop - cursor);
        cursor += passed;
      } while (passed == 4);
    }
    const first = max(start, cursor - NEIGHBOURS / 2);
    const inTrial = i32x4.lt_s(lanes, i32x4.splat(min(stop, cursor + NEIGHBOURS / 2) - first));
    const matches = v128.and(overlapping(beam, first, expectedS, beam.widthS[event], slackS), inTrial);
    const own = f32x4.splat(snr[event]);
    const wins = v128.and(matches, f32x4.gt(own, behindSnr.lanes(first)));
    behindSnr.setLanes(first, v128.bitselect(own, behindSnr.lanes(first), wins));
    behind.setLanes(first, v128.bitselect(i32x4.splat(event), behind.lanes(first), wins));
    const snrs = v128.and(snr.lanes(first), matches);
    const pairs = f32x4.pmax(snrs, f32x4.shuffle(snrs, snrs, 2, 3, 0, 1));
    const brightest = i32x4.bitmask(v128.and(matches, f32x4.eq(snrs, f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)))));
    const best = select(first + ctz(brightest), NONE, brightest != 0);
    ahead[event] = best;
    open[remaining] = event;
    remaining += i32(best == NONE);
  }
  return remaining;
}

function linkTrial(beam: Beam, links: Links, trial: i32, open: Column<i32>): void {
  const start = beam.trialStart[trial];
  let openCount = beam.trialStart[trial + 1] - start;
  for (let i = 0; i < openCount; i++) open[i] = start + i;
  const last = min(trial + TRIALS_AHEAD, beam.trialCount - 1);
  for (let to = trial + 1; to <= last && openCount > 0; to++) openCount = linkTrials(beam, links, trial, to, open, openCount);
}

function unlinked(count: i32): Column<i32> {
  const links = Column.take<i32>(count);
  memory.fill(links.address(0), 0xff, usize(count) << 2);
  return links;
}

/** Walks each trial beside the next few, and links the events whose boxcars overlap at mid-band. */
export function linkEvents(beam: Beam): Links {
  const links = record<Links>();
  links.ahead = unlinked(beam.count);
  links.behind = unlinked(beam.count);
  links.behindSnr = Column.zeroed<f32>(beam.count);
  const open = Column.take<i32>(beam.count);
  for (let trial = 0; trial < beam.trialCount; trial++) {
    linkTrial(beam, links, trial, open);
    if (trial % 64 == 0) checkpoint();
  }
  return links;
}
