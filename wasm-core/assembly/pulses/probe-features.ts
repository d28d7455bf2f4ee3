// What the beam holds along a pulse's bow tie, whichever group it went to. Interference does not fade as a pulse must.
import { lowerBound } from "../sort";
import { Beam } from "./beam";
import { probe } from "./bow-tie";
import { NONE } from "./disjoint-sets";
import { feature } from "./feature-row";

const NOT_SEARCHED: f32 = -1;

/** Adds the S/N and the boxcar found in a trial, each against the peak's: 0 for none, -1 for a trial outside the plan. */
function addProbe(beam: Beam, peak: i32, trial: i32, snrName: string, boxcarName: string): void {
  const searched = trial >= 0 && trial < beam.trialCount;
  const event = searched ? probe(beam, peak, trial) : NONE;
  const nothing: f32 = searched ? 0 : NOT_SEARCHED;
  feature(snrName, event == NONE ? nothing : beam.snr[event] / beam.snr[peak]);
  feature(boxcarName, event == NONE ? nothing : beam.widthS[event] / beam.widthS[peak]);
}

/** The first trial at least so many widths from the peak. */
function trialAt(beam: Beam, peak: i32, widths: f32): i32 {
  const dm = beam.dm[peak] + (widths * beam.widthS[peak]) / f32(beam.sweepSPerDm);
  return lowerBound(beam.trialDms, 0, beam.trialCount, dm) - i32(widths < 0);
}

export function addProbeFeatures(beam: Beam, peak: i32): void {
  addProbe(beam, peak, 0, "snr_at_lowest", "boxcar_at_lowest");
  addProbe(beam, peak, trialAt(beam, peak, -40), "snr_40_below", "boxcar_40_below");
  addProbe(beam, peak, trialAt(beam, peak, -14), "snr_14_below", "boxcar_14_below");
  addProbe(beam, peak, trialAt(beam, peak, -4), "snr_4_below", "boxcar_4_below");
  addProbe(beam, peak, trialAt(beam, peak, 4), "snr_4_above", "boxcar_4_above");
  addProbe(beam, peak, trialAt(beam, peak, 14), "snr_14_above", "boxcar_14_above");
  addProbe(beam, peak, trialAt(beam, peak, 40), "snr_40_above", "boxcar_40_above");
}
