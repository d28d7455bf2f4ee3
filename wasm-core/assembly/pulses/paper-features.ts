import { Column } from "../column";
import { Beam } from "./beam";
import { Groups, measureExtent } from "./collect-groups";
import { dmFeature, exactFeature, feature } from "./feature-row";
import { Profile } from "./profile";

const extent = changetype<Column<f64>>(memory.data(32, 8));

/** D-RAPID's 22 features. `fit` is that of `fitCurve`. */
export function addPaperFeatures(beam: Beam, pulses: Groups, pulse: i32, profile: Profile, clusterRank: i32, pulseRank: i32, fit: Column<f32>): void {
  const peak = pulses.peak[pulse];
  measureExtent(beam, pulses, pulse, extent);
  dmFeature("start_dm", extent[0]);
  dmFeature("stop_dm", extent[1]);
  dmFeature("dm_width", extent[1] - extent[0]);
  dmFeature("dm_spacing", beam.dmStep(beam.trial[peak]));
  exactFeature("start_time_s", extent[2]);
  exactFeature("stop_time_s", extent[3]);
  exactFeature("cluster_rank", clusterRank);
  exactFeature("pulse_rank", pulseRank);

  const events = pulses.start[pulse + 1] - pulses.start[pulse];
  const meanCount = f32(events) / f32(profile.count);
  let fullest = 0;
  for (let i = 1; i < profile.count; i++) if (profile.events[i] > profile.events[fullest]) fullest = i;
  dmFeature("count_peak_dm", profile.dm[fullest]);
  exactFeature("count_max", profile.events[fullest]);
  feature("count_max_less_mean", f32(profile.events[fullest]) - meanCount);
  exactFeature("count_total", events);
  feature("count_mean", meanCount);

  let sum = 0.0;
  for (let i = pulses.start[pulse], stop = i + events; i < stop; i++) sum += beam.snr[pulses.members[i]];
  const snr = beam.snr[peak];
  const meanSnr = f32(sum / f64(events));
  dmFeature("snr_peak_dm", beam.dm[peak]);
  feature("snr_max", snr);
  feature("snr_max_less_mean", snr - meanSnr);
  feature("snr_sum", f32(sum));
  feature("snr_mean", meanSnr);
  feature("snr_ratio", profile.snr[0] / snr);

  feature("fit_width_ms", fit[0] * 1000);
  feature("fit_snr", fit[1]);
  feature("fit_chi2", fit[2]);
}
