import { LIMITS } from "../domain/limits.ts";

// Among this many gaps between the DMs seen, one is very likely a single step.
const GAPS = 8;

function union(a: Float32Array, b: Float32Array): Float32Array {
  if (b.length === 0) return a;
  const all = new Float32Array(a.length + b.length);
  all.set(a);
  all.set(b, a.length);
  return all.sort().filter((dm, i) => i === 0 || dm !== all[i - 1]);
}

/** The trials that were searched: those seen or known, and those that their steps show to be missing in between. */
export function inferPlan(seenDms: Float32Array, knownDms: Float32Array): Float32Array {
  const dms = union(seenDms, knownDms);
  const plan: number[] = [];
  let spare = LIMITS.trialsInBeam - dms.length;
  const smallestGap = (from: number, to: number) => {
    let smallest = Number.POSITIVE_INFINITY;
    for (let i = Math.max(from, 1); i <= Math.min(to, dms.length - 1); i++) {
      smallest = Math.min(smallest, dms[i]! - dms[i - 1]!);
    }
    return smallest;
  };
  for (let i = 0; i < dms.length; i++) {
    const gap = i > 0 ? dms[i]! - dms[i - 1]! : 0;
    // Most gaps are as wide as the step before them, and need no closer look.
    if (i > 1 && gap > 1.5 * (plan.at(-1)! - plan.at(-2)!)) {
      // The coarser side decides, so that the first steps of a coarser segment are not cut up.
      const steps = Math.floor(gap / Math.max(smallestGap(i - GAPS, i), smallestGap(i, i + GAPS)) + 0.25);
      for (let step = 1; step < steps && steps <= spare; step++) plan.push(dms[i - 1]! + (gap * step) / steps);
      if (steps <= spare) spare -= steps - 1;
    }
    plan.push(dms[i]!);
  }
  // Single precision may not tell a filled trial from its neighbour.
  return Float32Array.from(plan).filter((dm, i, all) => i === 0 || dm !== all[i - 1]);
}
