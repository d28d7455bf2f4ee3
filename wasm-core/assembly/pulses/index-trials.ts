import { Column } from "../column";
import { lowerBound } from "../sort";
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

/** Sets one trial's widths. Returns its sample time, which is `sampleS` unless an event tells better. */
function measureTrial(beam: Beam, trial: i32, start: i32, stop: i32, sampleS: f64): f64 {
  const timeS = beam.timeS;
  const sample = beam.sample;
  const downfact = beam.downfact;
  const widthS = beam.widthS;
  const trials = beam.trial;
  // Latest first, so that an event at sample 0 takes the sample time of the one after it.
  for (let i = stop - 1; i >= start; i--) {
    const disagrees = abs(timeS[i] - sampleS * f64(sample[i])) > 1e-4 * timeS[i] + TIME_DIGIT_S;
    if (disagrees && sample[i] > 0 && timeS[i] > 0) sampleS = min(max(timeS[i] / f64(sample[i]), 1e-9), 1e3);
    widthS[i] = f32(sampleS) * f32(max<u32>(downfact[i], 1));
    trials[i] = trial;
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
    const stop = trial + 1 < trialCount ? lowerBound(beam.dm, start, beam.count, trialDms[trial + 1]) : beam.count;
    sampleS = measureTrial(beam, trial, start, stop, sampleS);
    start = stop;
  }
  beam.trialStart[trialCount] = start;
}
