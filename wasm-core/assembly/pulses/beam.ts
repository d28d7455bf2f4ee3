import { take } from "../arena";
import { Column } from "../column";

/** A flat spectrum drifts by this share of the sweep: f_low / (f_low + f_high), for usual bands. */
export const MID_BAND: f64 = 0.45;

/** Long loops run over so many events at a call, since V8 optimises a function only between calls. */
export const CHUNK = 1024;

/** A beam's events and DM plan. Once tidied, events are sorted by trial and then time. */
@unmanaged
export class Beam {
  count: i32;
  dm: Column<f32>;
  snr: Column<f32>;
  timeS: Column<f64>;
  sample: Column<u32>;
  downfact: Column<u32>;
  widthS: Column<f32>;
  trial: Column<i32>;
  trialCount: i32;
  trialDms: Column<f32>;
  /** Trial i owns the events from trialStart[i] up to trialStart[i + 1]. */
  trialStart: Column<i32>;
  sweepSPerDm: f64;

  /** The time at mid-band, where a pulse stands still from trial to trial. */
  @inline midTimeS(event: i32): f64 {
    return this.timeS[event] + MID_BAND * this.sweepSPerDm * f64(this.dm[event]);
  }

  /** A strict order on events: by S/N, and the earlier index on a tie. */
  @inline outshines(event: i32, other: i32): bool {
    // Positive floats compare as their bits do.
    const bits = changetype<Column<i32>>(this.snr);
    return bits[event] + i32(event < other) > bits[other];
  }

  /** The end of the run of events that share the DM of `start`. */
  endOfTrial(start: i32): i32 {
    const dm = this.dm[start];
    let stop = start + 1;
    while (stop + 4 <= this.count && i32x4.all_true(f32x4.eq(this.dm.lanes(stop), f32x4.splat(dm)))) stop += 4;
    while (stop < this.count && this.dm[stop] == dm) stop++;
    return stop;
  }

  /** The distance from a trial to its nearest neighbour, or 0 if it has none. */
  dmStep(trial: i32): f32 {
    if (this.trialCount < 2) return 0;
    const below = trial > 0 ? this.trialDms[trial] - this.trialDms[trial - 1] : f32.MAX_VALUE;
    return trial + 1 < this.trialCount ? min(below, this.trialDms[trial + 1] - this.trialDms[trial]) : below;
  }
}

/** Room for a record, which `new` would put on a heap that these kernels do not have. */
@inline export function record<T>(): T {
  return changetype<T>(take(1, offsetof<T>()));
}

export function createBeam(
  count: i32,
  dm: Column<f32>,
  snr: Column<f32>,
  timeS: Column<f64>,
  sample: Column<u32>,
  downfact: Column<u32>,
): Beam {
  const beam = record<Beam>();
  beam.count = count;
  beam.dm = dm;
  beam.snr = snr;
  beam.timeS = timeS;
  beam.sample = sample;
  beam.downfact = downfact;
  return beam;
}

export function setSweep(beam: Beam, sweepSPerDm: f64): void {
  beam.sweepSPerDm = sweepSPerDm;
}
