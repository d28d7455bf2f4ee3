import { Column } from "../column";
import { indices, sortByValue } from "../sort";
import { Beam, MID_BAND, record } from "./beam";
import { Groups } from "./collect-groups";

/** The faint groups of a beam, each by its brightest event. */
@unmanaged
export class FaintGroups {
  count: i32;
  timeS: Column<f64>;
  dm: Column<f32>;
  snr: Column<f32>;
  widthS: Column<f32>;
  events: Column<u32>;
}

export function createFaintGroups(count: i32, timeS: Column<f64>, dm: Column<f32>, snr: Column<f32>, widthS: Column<f32>, events: Column<u32>): FaintGroups {
  const faint = record<FaintGroups>();
  faint.count = count;
  faint.timeS = timeS;
  faint.dm = dm;
  faint.snr = snr;
  faint.widthS = widthS;
  faint.events = events;
  return faint;
}

/** Pulses and faint groups together, in order of time at mid-band. */
@unmanaged
export class GroupTable {
  count: i32;
  midTimeS: Column<f64>;
  dm: Column<f32>;
  snr: Column<f32>;
  widthS: Column<f32>;
  events: Column<f32>;
  /** The rank of a pulse's cluster; 0 for a faint group. */
  cluster: Column<i32>;
  /** Each pulse's row. */
  place: Column<i32>;
}

function fillRow(table: GroupTable, row: i32, beam: Beam, pulses: Groups, clusterRank: Column<i32>, faint: FaintGroups, group: i32): void {
  if (group < pulses.count) {
    const peak = pulses.peak[group];
    table.dm[row] = beam.dm[peak];
    table.snr[row] = beam.snr[peak];
    table.widthS[row] = beam.widthS[peak];
    table.events[row] = f32(pulses.start[group + 1] - pulses.start[group]);
    table.cluster[row] = clusterRank[group];
    table.place[group] = row;
  } else {
    const i = group - pulses.count;
    table.dm[row] = faint.dm[i];
    table.snr[row] = faint.snr[i];
    table.widthS[row] = faint.widthS[i];
    table.events[row] = f32(faint.events[i]);
    table.cluster[row] = 0;
  }
}

export function createGroupTable(beam: Beam, pulses: Groups, clusterRank: Column<i32>, faint: FaintGroups): GroupTable {
  const count = pulses.count + faint.count;
  const timeS = Column.take<f64>(count);
  for (let i = 0; i < pulses.count; i++) timeS[i] = beam.midTimeS(pulses.peak[i]);
  for (let i = 0; i < faint.count; i++) timeS[pulses.count + i] = faint.timeS[i] + MID_BAND * beam.sweepSPerDm * f64(faint.dm[i]);
  const order = indices(count);
  sortByValue(order, count, timeS);
  const table = record<GroupTable>();
  table.count = count;
  table.midTimeS = Column.take<f64>(count);
  table.dm = Column.take<f32>(count);
  table.snr = Column.take<f32>(count);
  table.widthS = Column.take<f32>(count);
  table.events = Column.take<f32>(count);
  table.cluster = Column.take<i32>(count);
  table.place = Column.take<i32>(pulses.count);
  for (let row = 0; row < count; row++) {
    table.midTimeS[row] = timeS[order[row]];
    fillRow(table, row, beam, pulses, clusterRank, faint, order[row]);
  }
  return table;
}
