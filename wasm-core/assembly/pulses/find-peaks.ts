import { mark, release } from "../arena";
import { Column } from "../column";
import { Beam } from "./beam";
import { Groups } from "./collect-groups";
import { NONE } from "./disjoint-sets";
import { Bins, DOWN, FLAT, UP } from "./fit-bins";

/**
 * D-RAPID's state table. Writes each peak's first and last bin into `spans`, which must hold two numbers for each
 * bin, and returns the number of peaks.
 */
export function findPeaks(trends: Column<u32>, count: i32, spans: Column<i32>): i32 {
  let peaks = 0;
  let opened = NONE;
  let peaked = false;
  let previous = FLAT;
  // One step past the last bin emits a candidate that is still pending.
  for (let bin = 0; bin <= count; bin++) {
    const trend = bin < count ? trends[bin] : FLAT;
    const ends = bin == count || (trend == FLAT && previous == FLAT) || (trend == UP && previous != UP);
    if (peaked && ends) {
      spans[2 * peaks] = opened;
      spans[2 * peaks++ + 1] = bin - 1;
      opened = NONE;
      peaked = false;
    }
    if (trend == DOWN) {
      if (previous != DOWN && opened != NONE) peaked = true;
    } else if (trend == FLAT && previous != UP) {
      if (!peaked) opened = NONE;
    } else if (opened == NONE || previous == DOWN) {
      opened = bin;
    }
    previous = trend;
  }
  return peaks;
}

/** Gives the events under each of D-RAPID's peaks to the brightest of them, and all other events to NONE. */
export function splitAtPeaks(beam: Beam, clusters: Groups, bins: Bins, peakOf: Column<i32>): void {
  const position = mark();
  const spans = Column.take<i32>(2 * bins.start[clusters.count]);
  memory.fill(peakOf.address(0), 0xff, usize(beam.count) << 2);
  for (let cluster = 0; cluster < clusters.count; cluster++) {
    const firstBin = bins.start[cluster];
    const binCount = bins.start[cluster + 1] - firstBin;
    const peaks = findPeaks(bins.trend.from(firstBin), binCount, spans);
    const stop = clusters.start[cluster + 1];
    let i = clusters.start[cluster];
    for (let peak = 0; peak < peaks; peak++) {
      const lastBin = spans[2 * peak + 1];
      const stopDm = lastBin == binCount - 1 ? f32.MAX_VALUE : bins.stopDm[firstBin + lastBin];
      while (i < stop && beam.dm[clusters.members[i]] < bins.startDm[firstBin + spans[2 * peak]]) i++;
      const first = i;
      let best = clusters.members[i];
      for (; i < stop && beam.dm[clusters.members[i]] <= stopDm; i++) {
        if (beam.outshines(clusters.members[i], best)) best = clusters.members[i];
      }
      for (let member = first; member < i; member++) peakOf[clusters.members[member]] = best;
    }
  }
  release(position);
}
