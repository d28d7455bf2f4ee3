import type { Timing } from "../../../services/runtime/task.ts";
import type { FoundBeam } from "../../formats/events/find-beams.ts";
import { inspect } from "../../formats/events/input-file.ts";
import { guessRows } from "../../formats/events/parse-events.ts";
import { createLocalPool } from "../local-pool.ts";
import type { BeamOrder, BeamResult } from "./sift-input.ts";

// In rows that could be sifted in that time: what it costs to start and warm up a thread, to open a file, and to
// set up a beam.
const THREAD_ROWS = 500_000;
const FILE_ROWS = 50;
const BEAM_ROWS = 10_000;
// On the caller's thread, a beam of more would keep Ctrl-C waiting for seconds.
const LONG_ROWS = 3_000_000;
// With so many for each thread, one that waits there evens out, and the thread never waits for its next.
const MANY_BEAMS = 16;

/** Where a survey's beams are read and sifted. */
export interface Sifter {
  /** How many beams it works on at once. */
  readonly size: number;
  sift(order: BeamOrder, onTimings: (timings: Timing[]) => void): Promise<BeamResult>;
  close(): void | Promise<void>;
}

/** A rough measure of a beam's work, from one of its files. */
function workRows(beam: FoundBeam): number {
  const { files, events } = beam.input();
  if (events) return BEAM_ROWS + events.rows;
  try {
    return BEAM_ROWS + files.length * (FILE_ROWS + guessRows([inspect(files[files.length >> 1]!)]));
  } catch {
    // It will be refused when its turn comes.
    return 0;
  }
}

/** Sifts on as many of `threads` as the beams can keep busy. One is the caller's own. */
export function createLocalSifter(beams: readonly FoundBeam[], threads: number): Sifter {
  const most = Math.min(threads, beams.length);
  let rows = 0;
  for (let i = 0; most > 1 && i < beams.length && rows < most * THREAD_ROWS; i++) rows += workRows(beams[i]!);
  const workers = Math.min(most, Math.floor(rows / THREAD_ROWS));
  const isOneLongBeam = beams.length === 1 && workRows(beams[0]!) > LONG_ROWS;
  const beamsPerThread = beams.length >= MANY_BEAMS * workers ? 2 : 1;
  const pool = createLocalPool(workers > 1 ? workers : Number(isOneLongBeam), beamsPerThread);
  return {
    size: pool.size,
    sift: (order, onTimings) => pool.run("siftInput", order, { onTimings }),
    close: pool.close,
  };
}
