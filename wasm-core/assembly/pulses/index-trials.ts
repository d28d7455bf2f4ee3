import { Column } from "../column";
import { Beam } from "./beam";

// Only a beam whose every event lies at sample 0 tells nothing of its sample time.
const USUAL_SAMPLE_S: f64 = 1e-4;
// PRESTO prints times to the microsecond.
const TIME_DIGIT_S: f64 = 1e-6;

/** Lists each DM that has an event, up to `most` of them, and returns how many there are. */
export function listSeenDms(beam: Beam, seen: Column<f32>, most: i32): i32 {
  let count = 0;
  for (let start = 0; start < beam.count; start = beam.endOfTrial(start)) {
    if (count < most) seen[count] = beam.dm[start];
    count++;
  }
  return count;
}

/** Whether an event's time is its sample times `sampleS`, for the two events from `first`. */
@inline function agree(beam: Beam, first: i32, sampleS: f64): v128 {
  const timeS = beam.timeS.lanes(first);
  const errorS = f64x2.abs(f64x2.sub(timeS, f64x2.mul(f64x2.convert_low_i32x4_u(beam.sample.lanes(first)), f64x2.splat(sampleS))));
  return f64x2.le(errorS, f64x2.add(f64x2.mul(timeS, f64x2.splat(1e-4)), f64x2.splat(TIME_DIGIT_S)));
}

/** Sets one trial's widths. Returns its sample time, which is `sampleS` unless an event tells better. */
function measureTrial(beam: Beam, trial: i32, start: i32, stop: i32, sampleS: f64): f64 {
  // Latest first, so that an event at sample 0 takes the sample time of the one after it.
  for (let i = stop; i > start; ) {
    if (i - 4 >= start && i64x2.all_true(v128.and(agree(beam, i - 4, sampleS), agree(beam, i - 2, sampleS)))) {
      i -= 4;
      const samples = f32x4.convert_i32x4_u(i32x4.max_u(beam.downfact.lanes(i), i32x4.splat(1)));
      beam.widthS.setLanes(i, f32x4.mul(samples, f32x4.splat(f32(sampleS))));
      beam.trial.setLanes(i, i32x4.splat(trial));
      continue;
    }
    i--;
    const tellsBetter = !i64x2.extract_lane(agree(beam, i, sampleS), 0) && beam.sample[i] > 0 && beam.timeS[i] > 0;
    if (tellsBetter) sampleS = min(max(beam.timeS[i] / f64(beam.sample[i]), 1e-9), 1e3);
    beam.widthS[i] = f32(sampleS) * f32(max<u32>(beam.downfact[i], 1));
    beam.trial[i] = trial;
  }
  return sampleS;
}

/** Gives a tidied beam its DM plan, which must hold each event's DM, and each event its trial and width. */
export function indexTrials(beam: Beam, trialDms: Column<f32>, trialCount: i32): void {
  beam.trialDms = trialDms;
  beam.trialCount = trialCount;
  beam.trialStart = Column.take<i32>(trialCount + 1);
  beam.trial = Column.take<i32>(beam.count);
  beam.widthS = Column.take<f32>(beam.count);
  let sampleS = USUAL_SAMPLE_S;
  let start = 0;
  for (let trial = 0; trial < trialCount; trial++) {
    beam.trialStart[trial] = start;
    let stop = start;
    while (stop < beam.count && (trial + 1 == trialCount || beam.dm[stop] < trialDms[trial + 1])) stop = beam.endOfTrial(stop);
    sampleS = measureTrial(beam, trial, start, stop, sampleS);
    start = stop;
  }
  beam.trialStart[trialCount] = start;
}
