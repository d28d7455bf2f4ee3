import { Column } from "../column";
import { indices, orderOfKeys, risingKey, sortByValue } from "../sort";
import { Beam, CHUNK, record } from "./beam";

/** Peak events, in order of their time at mid-band. */
@unmanaged
export class PeakList {
  count: i32;
  event: Column<i32>;
  midTimeS: Column<f64>;
}

function listRoots(parent: Column<i32>, start: i32, stop: i32, roots: Column<i32>, count: i32): i32 {
  for (let event = start; event < stop; event++) {
    roots[count] = event;
    count += i32(parent[event] == event);
  }
  return count;
}

/** Lists the roots of `parent`: in order of time at mid-band, or at the top of the band. */
export function listPeaks(beam: Beam, parent: Column<i32>, atMidBand: bool): PeakList {
  const roots = Column.take<i32>(beam.count);
  let count = 0;
  for (let start = 0; start < beam.count; start += CHUNK) count = listRoots(parent, start, min(start + CHUNK, beam.count), roots, count);
  const timeS = Column.take<f64>(count);
  for (let i = 0; i < count; i++) timeS[i] = atMidBand ? beam.midTimeS(roots[i]) : beam.timeS[roots[i]];
  const order = indices(count);
  sortByValue(order, count, timeS);
  const peaks = record<PeakList>();
  peaks.count = count;
  peaks.event = Column.take<i32>(count);
  peaks.midTimeS = Column.take<f64>(count);
  for (let i = 0; i < count; i++) {
    peaks.event[i] = roots[order[i]];
    peaks.midTimeS[i] = beam.midTimeS(peaks.event[i]);
  }
  return peaks;
}

/** The places in `events`, in order of falling S/N. */
export function brightestFirst(beam: Beam, events: Column<i32>, count: i32): Column<i32> {
  const keys = Column.take<u32>(count);
  for (let i = 0; i < count; i++) keys[i] = ~risingKey(beam.snr[events[i]]);
  return orderOfKeys(keys, count);
}
