import { Column } from "../column";
import { Beam } from "./beam";

export function pick<T>(column: Column<T>, rows: Column<i32>, count: i32): Column<T> {
  const picked = Column.take<T>(count);
  for (let i = 0; i < count; i++) picked[i] = column[rows[i]];
  return picked;
}

/** The addresses of the time, DM, S/N, width and sample of the given events. */
export function pickEvents(beam: Beam, events: Column<i32>, count: i32): Column<usize> {
  const columns = Column.take<usize>(5);
  columns[0] = pick(beam.timeS, events, count).address(0);
  columns[1] = pick(beam.dm, events, count).address(0);
  columns[2] = pick(beam.snr, events, count).address(0);
  columns[3] = pick(beam.widthS, events, count).address(0);
  columns[4] = pick(beam.sample, events, count).address(0);
  return columns;
}
