import { Column } from "../column";

/** Removes the rows that are zero but for their DM, which goes to `trials`. Returns how many rows are left. */
export function takeTrialRows(
  dm: Column<f32>,
  snr: Column<f32>,
  timeS: Column<f64>,
  sample: Column<u32>,
  downfact: Column<u32>,
  count: i32,
  trials: Column<f32>,
): i32 {
  let kept = 0;
  for (let row = 0; row < count; row++) {
    if (downfact[row] == 0 && sample[row] == 0 && snr[row] == 0 && timeS[row] == 0) {
      trials[row - kept] = dm[row];
      continue;
    }
    dm[kept] = dm[row];
    snr[kept] = snr[row];
    timeS[kept] = timeS[row];
    sample[kept] = sample[row];
    downfact[kept++] = downfact[row];
  }
  return kept;
}
