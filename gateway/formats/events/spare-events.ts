import { createEvents, type Events } from "../../../services/domain/beam.ts";

// Fresh memory costs more than filling it does, so a beam that is done may leave its columns to the next.
const MOST_SPARE_ROWS = 1_000_000;
let spare: Events | undefined;

/** Columns with room for at least `count` rows. They may hold anything. */
export function roomForEvents(count: number): Events {
  const events = spare && spare.dm.length >= count ? spare : createEvents(count);
  spare = undefined;
  return events;
}

/** Takes back columns that nobody will read again, with all the room behind them. */
export function leaveEvents({ dm, snr, timeS, sample, downfact }: Events): void {
  if (dm.buffer.byteLength > MOST_SPARE_ROWS * dm.BYTES_PER_ELEMENT) return;
  spare = {
    dm: new Float32Array(dm.buffer),
    snr: new Float32Array(snr.buffer),
    timeS: new Float64Array(timeS.buffer),
    sample: new Uint32Array(sample.buffer),
    downfact: new Uint32Array(downfact.buffer),
  };
}
