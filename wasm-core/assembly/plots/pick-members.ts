import { Column } from "../column";

/**
 * Cuts each pulse's events into as many runs as `pickedStart` gives it room for, and lists the brightest of each.
 * That keeps the outline of S/N against DM. Runs hold equal sums of S/N, so the peak keeps more detail than the tails.
 */
export function pickMembers(
  snr: Column<f32>, pulses: i32, memberStart: Column<i32>, members: Column<i32>,
  pickedStart: Column<i32>, picked: Column<i32>,
): void {
  for (let pulse = 0; pulse < pulses; pulse++) {
    const stop = memberStart[pulse + 1];
    let member = memberStart[pulse];
    let left: f64 = 0;
    for (let i = member; i < stop; i++) left += snr[members[i]];
    for (let row = pickedStart[pulse]; row < pickedStart[pulse + 1]; row++) {
      const laterRuns = pickedStart[pulse + 1] - row - 1;
      const leftAfter = (left * laterRuns) / (laterRuns + 1);
      let best = members[member];
      do {
        const event = members[member++];
        if (snr[event] > snr[best]) best = event;
        left -= snr[event];
      } while (member < stop - laterRuns && (left > leftAfter || laterRuns == 0));
      picked[row] = best;
    }
  }
}
