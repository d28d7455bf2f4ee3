import { Column } from "../column";
import { lesser } from "../lanes";

// Among this many gaps between the DMs seen, one is very likely a single step.
const GAPS = 8;

function smallestGap(dms: Column<f32>, count: i32, from: i32, to: i32): f32 {
  let smallest = f32.MAX_VALUE;
  for (let i = max(from, 1); i <= min(to, count - 1); i++) smallest = lesser(smallest, dms[i] - dms[i - 1]);
  return smallest;
}

/**
 * Copies ascending DMs to `plan`, which has room for `most`, with those that their steps show to be missing in
 * between. Returns the plan's length.
 */
export function fillPlan(dms: Column<f32>, count: i32, plan: Column<f32>, most: i32): i32 {
  let length = 0;
  for (let i = 0; i < count; i++) {
    if (i > 0) {
      const gap = dms[i] - dms[i - 1];
      // The coarser side decides, so that the first steps of a coarser segment are not cut up.
      const steps = floor(gap / max(smallestGap(dms, count, i - GAPS, i), smallestGap(dms, count, i, i + GAPS)) + 0.25);
      const fits = steps <= f32(most - length - (count - i));
      for (let step: f32 = 1; fits && step < steps; step++) {
        const dm = dms[i - 1] + (gap * step) / steps;
        // Single precision may not tell it from its neighbours.
        if (dm > plan[length - 1] && dm < dms[i]) plan[length++] = dm;
      }
    }
    plan[length++] = dms[i];
  }
  return length;
}
