import { firstAtLeast, upperMedian } from "../domain/sorted.ts";
import type { Detection } from "./detection.ts";

/** A pulse further than this many standard deviations from a DM is not of it. */
export const DM_SIGMAS = 4;

/** Pulses that share a DM. */
export interface DmGroup {
  pulses: Detection[];
  dm: number;
  dmError: number;
  /** The usual `dmScatter` and width of a pulse. */
  dmScatter: number;
  widthS: number;
}

/** The group of these pulses: their weighted mean DM, which those far from the median do not pull. */
export function describeGroup(pulses: Detection[]): DmGroup {
  const middle = upperMedian(pulses.map((pulse) => pulse.dm));
  const dmScatter = upperMedian(pulses.map((pulse) => pulse.dmScatter));
  let weights = 0;
  let sum = 0;
  for (const pulse of pulses) {
    const offDm = pulses.length > 2 ? (pulse.dm - middle) / 2 : 0;
    const weight = 1 / (pulse.dmScatter ** 2 + offDm ** 2);
    weights += weight;
    sum += weight * pulse.dm;
  }
  const widthS = upperMedian(pulses.map((pulse) => pulse.widthS));
  return { pulses, dm: sum / weights, dmError: Math.sqrt(1 / weights), dmScatter, widthS };
}

/** How many standard deviations a detection's DM lies from the group's. */
export function dmSigmas(group: DmGroup, detection: Detection): number {
  return Math.abs(detection.dm - group.dm) / Math.hypot(Math.max(detection.dmScatter, group.dmScatter), group.dmError);
}

interface Growing {
  pulses: Detection[];
  dm: number;
  weight: number;
}

/**
 * The pulses with the sharpest DM go first. Each joins the nearest group that it fits, or starts one. Beside its own
 * scatter, each may stray by `share` of its DM.
 */
export function groupByDm(pulses: Detection[], share = 0): DmGroup[] {
  const groups: Growing[] = [];
  const dmOf = (index: number) => groups[index]!.dm;
  for (const pulse of pulses.toSorted((a, b) => a.dmScatter - b.dmScatter)) {
    const variance = pulse.dmScatter ** 2 + (share * pulse.dm) ** 2;
    const above = firstAtLeast(groups.length, dmOf, pulse.dm);
    let best: Growing | undefined;
    let bestCost = Number.POSITIVE_INFINITY;
    for (let index = Math.max(above - 1, 0); index <= above && index < groups.length; index++) {
      const group = groups[index]!;
      const z2 = (pulse.dm - group.dm) ** 2 / (variance + 1 / group.weight);
      // Between two that fit, a busy source is the likelier.
      const cost = z2 / 2 - Math.log(group.pulses.length);
      if (z2 <= DM_SIGMAS ** 2 && cost < bestCost) [best, bestCost] = [group, cost];
    }
    if (best) {
      best.pulses.push(pulse);
      best.weight += 1 / variance;
      best.dm += (pulse.dm - best.dm) / variance / best.weight;
    } else groups.splice(above, 0, { pulses: [pulse], dm: pulse.dm, weight: 1 / variance });
  }
  return groups.map((group) => describeGroup(group.pulses));
}
