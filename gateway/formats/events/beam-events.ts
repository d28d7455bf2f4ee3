import { type Beam, createBeam, type Events } from "../../../services/domain/beam.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { union } from "../../../services/domain/sorted.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import { takeTrialRows } from "../../../wasm-core/src/events/take-trial-rows.ts";

/** The most rows that a beam can have: its events, and a row for each DM trial. */
export const MOST_ROWS = LIMITS.eventsInBeam + LIMITS.trialsInBeam;

export function tooMany(label: string, limit: number, things: string): PulsiftError {
  return new PulsiftError("resource_exhausted", `${label}: more than the limit of ${limit} ${things} in one beam`);
}

/** Refuses a beam as soon as it has too many rows, so that the rest need not be read. */
export function checkRowCount(label: string, count: number): void {
  if (count > MOST_ROWS) throw tooMany(label, LIMITS.eventsInBeam, "events");
}

/** Makes a beam of the rows that were read, and of the trials whose files had none. */
export function beamOfRows(core: Core, name: string, rows: Events, emptyTrials: readonly number[] = []): Beam {
  const { events, trialDms: listed } = takeTrialRows(core, rows);
  if (events.dm.length > LIMITS.eventsInBeam) throw tooMany(name, LIMITS.eventsInBeam, "events");
  return createBeam(name, events, { trialDms: union(listed, emptyTrials) });
}
