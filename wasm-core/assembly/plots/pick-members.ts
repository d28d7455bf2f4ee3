import { Column } from "../column";

/**
 * Cuts each pulse's events into as many equal runs as `pickedStart` gives it room for, and lists the brightest of
 * each run. That keeps the outline of S/N against DM, and its peak.
 */
export function pickMembers(
  count: i32, snr: Column<f32>, pulses: i32, memberStart: Column<u32>, members: Column<u32>,
  pickedStart: Column<u32>, picked: Column<u32>,
): void {
  const last = u32(count - 1);
  for (let pulse = 0; pulse < pulses; pulse++) {
    const size = u64(memberStart[pulse + 1] - memberStart[pulse]);
    const runs = u64(pickedStart[pulse + 1] - pickedStart[pulse]);
    let member = memberStart[pulse];
    for (let run: u64 = 0; run < runs; run++) {
      const end = memberStart[pulse] + u32((size * (run + 1)) / runs);
      let best = min(members[member], last);
      for (; member < end; member++) {
        const event = min(members[member], last);
        if (snr[event] > snr[best]) best = event;
      }
      picked[pickedStart[pulse] + u32(run)] = best;
    }
  }
}
