import { Column } from "../column";
import { indices, sortByValue } from "../sort";
import { Beam } from "./beam";
import { Groups } from "./collect-groups";
import { NONE, rootOf } from "./disjoint-sets";

/** Ranks the first `count` groups by S/N, from 1: their clusters within the beam, and each within its cluster. */
export function rankPulses(beam: Beam, pulses: Groups, count: i32, clusterOf: Column<i32>, clusterRank: Column<i32>, pulseRank: Column<i32>): void {
  const order = indices(count);
  const keys = Column.take<f64>(count);
  for (let pass = 0; pass < 3; pass++) {
    for (let i = 0; i < count; i++) {
      const cluster = rootOf(clusterOf, pulses.peak[i]);
      keys[i] = pass == 0 ? -f64(beam.snr[pulses.peak[i]]) : pass == 1 ? f64(cluster) : -f64(beam.snr[cluster]);
    }
    sortByValue(order, count, keys);
  }
  for (let place = 0, previous = NONE, clusters = 0, within = 0; place < count; place++) {
    const pulse = order[place];
    const cluster = rootOf(clusterOf, pulses.peak[pulse]);
    clusters += i32(cluster != previous);
    within = cluster == previous ? within + 1 : 1;
    clusterRank[pulse] = clusters;
    pulseRank[pulse] = within;
    previous = cluster;
  }
}
