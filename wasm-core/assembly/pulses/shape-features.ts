// A pulse's own shape. DM is measured in widths, the DM error that smears the pulse by its own boxcar.
import { Column } from "../column";
import { lesser } from "../lanes";
import { Beam } from "./beam";
import { feature } from "./feature-row";
import { findPeaks } from "./find-peaks";
import { DOWN, UP } from "./fit-bins";
import { fitDrift } from "./measure-drift";
import { farthest, Profile } from "./profile";

// Past this, the number of trials would only tell one survey from another.
const MANY_TRIALS = 100;

const drift = changetype<Column<f64>>(memory.data(24, 8));

/** Where the pulse lies in the search. */
export function addPlaceFeatures(beam: Beam, peak: i32): void {
  const dm = beam.dm[peak];
  const perDm = f32(beam.sweepSPerDm) / beam.widthS[peak];
  const planDm = beam.trialDms[beam.trialCount - 1] - beam.trialDms[0];
  feature("boxcar_ms", beam.widthS[peak] * 1000);
  feature("boxcar_samples", f32(beam.downfact[peak]));
  feature("dm_widths", dm * perDm);
  feature("step_widths", beam.dmStep(beam.trial[peak]) * perDm);
  feature("plan_below", (dm - beam.trialDms[0]) * perDm);
  feature("plan_above", (beam.trialDms[beam.trialCount - 1] - dm) * perDm);
  feature("plan_span", planDm * perDm);
  feature("plan_trials", f32(min(beam.trialCount, MANY_TRIALS)));
  // Gaussian noise reaches this S/N about so often, in powers of ten a second, with boxcars of this width.
  const snr = min<f32>(beam.snr[peak], 100);
  const chances = min(planDm * perDm + 1, f32(beam.trialCount)) / beam.widthS[peak];
  feature("noise_rate", Mathf.log10(chances / (2.5066 * snr)) - 0.21715 * snr * snr);
}

/** Half the range of DM over which the S/N is within 1 of the peak's, and at least half a step. */
export function dmError(beam: Beam, profile: Profile): f32 {
  const least = profile.snr[profile.top] - 1;
  const range = profile.dm[farthest(profile, 1, least)] - profile.dm[farthest(profile, -1, least)];
  return 0.5 * max(range, beam.dmStep(beam.trial[profile.event[profile.top]]));
}

export function addShapeFeatures(beam: Beam, peak: i32, profile: Profile, fit: Column<f32>): void {
  const snr = beam.snr[peak];
  const dm = beam.dm[peak];
  const widthS = beam.widthS[peak];
  const perDm = f32(beam.sweepSPerDm) / widthS;
  const last = profile.count - 1;
  const below = (dm - profile.dm[0]) * perDm;
  const above = (profile.dm[last] - dm) * perDm;
  let floor = snr;
  let coreS: f32 = 0, core: f32 = 0, jumps: f32 = 0;
  for (let i = 0; i <= last; i++) {
    floor = lesser(floor, profile.snr[i]);
    if (i > 0) jumps += abs(profile.snr[i] - profile.snr[i - 1]);
    if (profile.snr[i] < 0.85 * snr) continue;
    coreS += beam.widthS[profile.event[i]];
    core++;
  }
  feature("extent_below", below);
  feature("extent_above", above);
  feature("extent_vs_curve", ((below + above) * floor * floor) / (snr * snr));
  feature("asymmetry", (above - below) / (above + below + 1));
  feature("trials_filled", f32(profile.count) / f32(beam.trial[profile.event[last]] - beam.trial[profile.event[0]] + 1));
  feature("snr_end_ratio", profile.snr[last] / snr);
  feature("snr_floor_ratio", floor / snr);
  feature("snr_rise", snr - max(profile.snr[0], profile.snr[last]));
  feature("snr_roughness", jumps / (2 * (snr - floor) + 1));
  feature("boxcar_first", beam.widthS[profile.event[0]] / widthS);
  feature("boxcar_last", beam.widthS[profile.event[last]] / widthS);
  feature("core_boxcar", coreS / (core * widthS));
  feature("core_below", (dm - profile.dm[farthest(profile, -1, 0.85 * snr)]) * perDm);
  feature("core_above", (profile.dm[farthest(profile, 1, 0.85 * snr)] - dm) * perDm);
  feature("fit_width_ratio", fit[0] / widthS);
  feature("fit_snr_ratio", fit[1] / snr);
  feature("fit_residual", sqrt(fit[2]) / snr);
  fitDrift(beam, profile, 0, last, 0, drift);
  feature("drift", f32(drift[0] / beam.sweepSPerDm));
  feature("drift_scatter", f32(drift[1]) / widthS);
  const first = farthest(profile, -1, 0.6 * snr);
  const end = farthest(profile, 1, 0.6 * snr);
  feature("body_span", (profile.dm[end] - profile.dm[first]) * perDm);
  fitDrift(beam, profile, first, end, 0.6 * snr, drift);
  feature("body_drift", f32(drift[0] / beam.sweepSPerDm));
  feature("body_scatter", f32(drift[1]) / widthS);
  // A pulse's ridge is straight. That of a chirp bends, since each trial straightens another part of the band.
  fitDrift(beam, profile, first, profile.top, 0.6 * snr, drift);
  const driftBelow = f32(drift[0] / beam.sweepSPerDm);
  fitDrift(beam, profile, profile.top, end, 0.6 * snr, drift);
  const bend: f32 = first < profile.top && profile.top < end ? f32(drift[0] / beam.sweepSPerDm) - driftBelow : 0;
  feature("body_bend", bend);
  feature("body_bend_widths", bend * lesser(dm - profile.dm[first], profile.dm[end] - dm) * perDm);
}

/** What D-RAPID's loop sees in the pulse. `spans` is room for `findPeaks`. */
export function addTrendFeatures(trends: Column<u32>, count: i32, spans: Column<i32>): void {
  let rising = 0;
  let falling = 0;
  for (let bin = 0; bin < count; bin++) {
    rising += i32(trends[bin] == UP);
    falling += i32(trends[bin] == DOWN);
  }
  feature("bins_rising", f32(rising) / f32(max(count, 1)));
  feature("bins_falling", f32(falling) / f32(max(count, 1)));
  feature("bins_peaks", f32(findPeaks(trends, count, spans)));
}
