import type { Timing } from "../../../services/runtime/task.ts";
import type { FoundBeam } from "../../formats/events/find-beams.ts";
import { inspect } from "../../formats/events/input-file.ts";
import { createLocalPool } from "../local-pool.ts";
import type { BeamOrder, BeamResult } from "./sift-input.ts";

// A thread takes about as long to start and warm up as this much text takes to sift.
const BYTES_FOR_A_THREAD = 16 << 20;
const ROW_BYTES = 49;
const GZIP_RATIO = 4;
// What a file costs to open and a beam to set up, in bytes that could be sifted in that time.
const FILE_BYTES = 4 << 10;
const BEAM_BYTES = 128 << 10;

/** Where a survey's beams are read and sifted. */
export interface Sifter {
  /** How many beams it works on at once. */
  readonly size: number;
  sift(order: BeamOrder, onTimings: (timings: Timing[]) => void): Promise<BeamResult>;
  close(): void | Promise<void>;
}

/** A rough measure of a beam's work, from one of its files. */
function workBytes(beam: FoundBeam): number {
  const { files, events } = beam.input();
  if (events) return BEAM_BYTES + events.rows * ROW_BYTES;
  try {
    const { size, label } = inspect(files[files.length >> 1]!);
    return BEAM_BYTES + files.length * (FILE_BYTES + size * (/\.gz$/i.test(label) ? GZIP_RATIO : 1));
  } catch {
    // It will be refused when its turn comes.
    return 0;
  }
}

/** Sifts on as many of `threads` as the beams can keep busy. One is the caller's own. */
export function createLocalSifter(beams: readonly FoundBeam[], threads: number): Sifter {
  const most = Math.min(threads, beams.length);
  let bytes = 0;
  for (let i = 0; most > 1 && i < beams.length && bytes < most * BYTES_FOR_A_THREAD; i++) bytes += workBytes(beams[i]!);
  const workers = Math.min(most, Math.floor(bytes / BYTES_FOR_A_THREAD));
  const pool = createLocalPool(workers > 1 ? workers : 0);
  return {
    size: pool.size,
    sift: (order, onTimings) => pool.run("siftInput", order, { onTimings }),
    close: pool.close,
  };
}
