import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { lowerBound } from "../sort";
import { Beam } from "./beam";
import { joinRoots, NONE, rootOf } from "./disjoint-sets";

// Segments of a DM plan differ by a whole factor of downsampling: 5 against 6 at the closest in practice.
const SAME_SAMPLE_TIME: f32 = 0.05;

const COUNT = 0;
const JOIN = 1;

@inline function sampleS(beam: Beam, event: i32): f32 {
  return beam.widthS[event] / f32(max<u32>(beam.downfact[event], 1));
}

/** Visits the neighbours of `event`, itself included: counts them, or joins it to the core ones. */
function visit(beam: Beam, event: i32, eps: f64, pass: i32, minPoints: i32, isCore: Column<u8>, clusterOf: Column<i32>): void {
  const trial = beam.trial[event];
  const reach = i32(min(eps, f64(beam.trialCount)));
  const stepS = sampleS(beam, event);
  const windowS = (eps + 1) * f64(stepS) * (1 + SAME_SAMPLE_TIME);
  let found = 0;
  for (let near = max(trial - reach, 0); near <= min(trial + reach, beam.trialCount - 1); near++) {
    const stop = beam.trialStart[near + 1];
    const rise = f64(near - trial);
    let other = lowerBound(beam.timeS, beam.trialStart[near], stop, beam.timeS[event] - windowS);
    for (; other < stop && beam.timeS[other] <= beam.timeS[event] + windowS; other++) {
      const run = f64(beam.sample[other]) - f64(beam.sample[event]);
      if (run * run + rise * rise > eps * eps || abs(sampleS(beam, other) - stepS) > SAME_SAMPLE_TIME * stepS) continue;
      if (pass == COUNT) {
        if (++found < minPoints) continue;
        isCore[event] = 1;
        clusterOf[event] = event;
        return;
      }
      if (!isCore[other]) continue;
      if (clusterOf[event] == NONE) clusterOf[event] = event;
      joinRoots(beam, clusterOf, rootOf(clusterOf, event), rootOf(clusterOf, other));
      // A border event joins one cluster, and never bridges two.
      if (!isCore[event]) return;
    }
  }
}

/** DBSCAN on sample and trial index, within each segment of the plan. Sets each event's cluster, or NONE. */
export function dbscan(beam: Beam, eps: f64, minPoints: i32, clusterOf: Column<i32>): void {
  const position = mark();
  const isCore = Column.zeroed<u8>(beam.count);
  memory.fill(clusterOf.address(0), 0xff, usize(beam.count) << 2);
  for (let pass = COUNT; pass <= JOIN; pass++) {
    for (let event = 0; event < beam.count; event++) {
      visit(beam, event, eps, pass, minPoints, isCore, clusterOf);
      if (event % 1024 == 0) checkpoint();
    }
  }
  release(position);
}
