import { Column } from "../column";

/** Copies the events picked from `start` up to `end` into the same rows of three columns, timed from `originS`. */
export function gatherPoints(
  picked: Column<i32>, start: i32, end: i32, originS: f64,
  timeS: Column<f64>, dm: Column<f32>, snr: Column<f32>,
  pointOffsetS: Column<f32>, pointDm: Column<f32>, pointSnr: Column<f32>,
): void {
  for (let row = start; row < end; row++) {
    const event = picked[row];
    pointOffsetS[row] = f32(timeS[event] - originS);
    pointDm[row] = dm[event];
    pointSnr[row] = snr[event];
  }
}
