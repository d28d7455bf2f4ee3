import { commonLength } from "../domain/check-columns.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Pulses } from "../domain/pulses.ts";
import { ascends } from "../domain/sorted.ts";

/** Whether `start` cuts `total` items into `count` runs of at least `least` each. */
function cuts(start: Uint32Array, count: number, total: number, least: number): boolean {
  if (start.length !== count + 1 || start[0] !== 0 || start[count] !== total) return false;
  for (let i = 0; i < count; i++) if (start[i + 1]! < start[i]! + least) return false;
  return true;
}

/** Checks the lengths and starts of pulses, which may have come off the wire. */
export function checkPulses(pulses: Pulses): void {
  const { peak, clusterRank, pulseRank, memberStart, members, bins, trialDms } = pulses;
  const events = commonLength("pulses.events", pulses.events);
  const count = commonLength("pulses", { peak, clusterRank, pulseRank });
  commonLength("pulses.faint", pulses.faint);
  if (events > LIMITS.eventsInBeam) throw invalid(`pulses.events: over the limit of ${LIMITS.eventsInBeam} events`);
  if (!cuts(pulses.trialStart, trialDms.length, events, 0))
    throw invalid("pulses.trial_start: does not fit the events");
  if (count === 0) return;
  if (!(pulses.sweepSPerDm > 0)) throw invalid("pulses.sweep_s_per_dm: must be above 0");
  if (trialDms.includes(Number.NaN) || !ascends(trialDms, 0, trialDms.length))
    throw invalid("pulses.trial_dms: must ascend");
  if (!cuts(memberStart, count, members.length, 1)) throw invalid("pulses.member_start: does not fit the members");
  if (!cuts(bins.start, count, bins.trend.length, 0)) throw invalid("pulses.bins.start: does not fit the bins");
}
