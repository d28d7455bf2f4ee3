import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { indices, lowerBound, sortByValue } from "../sort";
import { Beam } from "./beam";
import { flatten, joinRoots, NONE, rootOf } from "./disjoint-sets";

/** Gives the free events within one range to one cluster. `nextFree` skips those already taken. */
function claim(beam: Beam, startDm: f32, stopDm: f32, startS: f64, stopS: f64, nextFree: Column<i32>, clusterOf: Column<i32>): void {
  let root = NONE;
  let trial = lowerBound(beam.trialDms, 0, beam.trialCount, startDm);
  for (; trial < beam.trialCount && beam.trialDms[trial] <= stopDm; trial++) {
    const stop = beam.trialStart[trial + 1];
    let event = rootOf(nextFree, lowerBound(beam.timeS, beam.trialStart[trial], stop, startS));
    for (; event < stop && beam.timeS[event] <= stopS; event = rootOf(nextFree, event)) {
      nextFree[event] = event + 1;
      clusterOf[event] = event;
      if (root != NONE) joinRoots(beam, clusterOf, root, event);
      root = clusterOf[event];
    }
  }
}

/** Sets each event's cluster from ranges of DM and time, or NONE. Where ranges overlap, the smallest wins. */
export function joinClusters(
  beam: Beam,
  count: i32,
  startDm: Column<f32>,
  stopDm: Column<f32>,
  startS: Column<f64>,
  stopS: Column<f64>,
  clusterOf: Column<i32>,
): void {
  const position = mark();
  const order = indices(count);
  const keys = Column.take<f64>(count);
  // The later keys only settle ties, so that the order of the file's rows never shows.
  for (let pass = 0; pass < 4; pass++) {
    for (let i = 0; i < count; i++) {
      keys[i] = pass == 0 ? startS[i] : pass == 1 ? f64(startDm[i]) : pass == 2 ? f64(stopDm[i] - startDm[i]) : stopS[i] - startS[i];
    }
    sortByValue(order, count, keys);
  }
  const nextFree = indices(beam.count + 1);
  memory.fill(clusterOf.address(0), 0xff, usize(beam.count) << 2);
  for (let place = 0; place < count; place++) {
    const i = order[place];
    claim(beam, startDm[i], stopDm[i], startS[i], stopS[i], nextFree, clusterOf);
    if (place % 64 == 0) checkpoint();
  }
  release(position);
}

/** Takes the events that lie in no cluster out of their groups. A group whose peak lies in none goes whole. */
export function keepClustered(beam: Beam, clusterOf: Column<i32>, peakOf: Column<i32>): void {
  flatten(beam, peakOf);
  for (let event = 0; event < beam.count; event++) {
    if (clusterOf[event] == NONE || clusterOf[peakOf[event]] == NONE) peakOf[event] = NONE;
  }
}
