import type { Beam } from "../domain/beam.ts";
import { commonLength } from "../domain/check-columns.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";

/** Checks all of a beam that can be checked without walking its events. */
export function checkBeam({ events, trialDms, clusters, centreMhz, bandwidthMhz }: Beam): void {
  const count = commonLength("beam.events", events);
  if (count > LIMITS.eventsInBeam) {
    throw invalid(`beam.events: ${count} events are over the limit of ${LIMITS.eventsInBeam}. Split the beam in time.`);
  }
  if (!trialDms.every(Number.isFinite)) throw invalid("beam.trial_dms: holds a DM that is not finite");
  commonLength("beam.clusters", clusters);
  if (!Object.values(clusters).every((column: Float32Array | Float64Array) => column.every(Number.isFinite))) {
    throw invalid("beam.clusters: holds a DM or a time that is not finite");
  }
  if (centreMhz === undefined && bandwidthMhz === undefined) return;
  if (centreMhz === undefined || bandwidthMhz === undefined) {
    throw invalid("beam.centre_mhz and beam.bandwidth_mhz: give both or neither");
  }
  if (!(bandwidthMhz > 0 && bandwidthMhz < 2 * centreMhz && Number.isFinite(centreMhz))) {
    throw invalid(`beam.bandwidth_mhz: ${bandwidthMhz} MHz about ${centreMhz} MHz is no band of positive frequencies`);
  }
}
