import { checkpoint } from "../arena";
import { Column } from "../column";
import { lowerBound } from "../sort";
import { Beam, MID_BAND, record } from "./beam";
import { NONE } from "./disjoint-sets";

// A faint pulse dips under the threshold for a few trials.
const TRIALS_AHEAD = 10;
// A pulse widens gradually from trial to trial, so a boxcar of another size at the same place is another thing.
const WIDTH_RATIO: f32 = 3.5;
// Bounds the work for each event, however dense a storm is.
const MOST_NEIGHBOURS = 16;

/** For each event, the brightest event that continues it in a higher trial and in a lower one, or NONE. */
@unmanaged
export class Links {
  ahead: Column<i32>;
  behind: Column<i32>;
}

/** Links the events of trial `from` that are not yet linked ahead to those of trial `to`. Returns how many remain. */
function linkTrials(beam: Beam, links: Links, from: i32, to: i32, open: Column<i32>, openCount: i32): i32 {
  const timeS = beam.timeS;
  const widthS = beam.widthS;
  const snr = beam.snr;
  const ahead = links.ahead;
  const behind = links.behind;
  const start = beam.trialStart[to];
  const stop = beam.trialStart[to + 1];
  const sweepS = beam.sweepSPerDm * f64(beam.trialDms[to] - beam.trialDms[from]);
  const shiftS = MID_BAND * sweepS;
  const slackS = f32((1 - MID_BAND) * sweepS);
  const isSparse = 8 * openCount < stop - start;
  let cursor = start;
  let remaining = 0;
  for (let i = 0; i < openCount; i++) {
    const event = open[i];
    const expectedS = timeS[event] - shiftS;
    const width = widthS[event];
    const reachS = f64(width * (0.5 + 0.5 * WIDTH_RATIO) + slackS);
    if (isSparse) cursor = lowerBound(timeS, cursor, stop, expectedS);
    else while (cursor < stop && timeS[cursor] < expectedS) cursor++;
    let other = cursor;
    const first = max(start, cursor - MOST_NEIGHBOURS);
    while (other > first && timeS[other - 1] >= expectedS - reachS) other--;
    const last = min(stop, cursor + MOST_NEIGHBOURS);
    let best = NONE;
    for (; other < last && timeS[other] <= expectedS + reachS; other++) {
      const otherWidth = widthS[other];
      const overlaps = i32(abs(f32(timeS[other] - expectedS)) <= 0.5 * (width + otherWidth) + slackS);
      if (!(overlaps & i32(width <= WIDTH_RATIO * otherWidth) & i32(otherWidth <= WIDTH_RATIO * width))) continue;
      if (best == NONE || snr[other] > snr[best]) best = other;
      const rival = behind[other];
      if (rival == NONE || snr[event] > snr[rival]) behind[other] = event;
    }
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
  const open = Column.take<i32>(beam.count);
  for (let trial = 0; trial < beam.trialCount; trial++) {
    linkTrial(beam, links, trial, open);
    if (trial % 64 == 0) checkpoint();
  }
  return links;
}
