import { createEvents, type Events } from "../../../services/domain/beam.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { GrowingColumns } from "./growing-columns.ts";

export function tooMany(label: string, limit: number, things: string): PulsiftError {
  return new PulsiftError("resource_exhausted", `${label}: more than the limit of ${limit} ${things} in one beam`);
}

/** Gathers one beam's rows. One that is zero but for its DM is no event: SPEGID lists its DM trials so. */
export class BeamEvents {
  readonly #events: GrowingColumns<Events>;
  readonly #trials = new Set<number>();

  constructor(
    readonly label: string,
    expectedRows?: number,
  ) {
    this.#events = new GrowingColumns(createEvents, expectedRows && Math.min(expectedRows, LIMITS.eventsInBeam));
  }

  addRows(rows: Events, start = 0, end = rows.dm.length): void {
    const { dm, snr, timeS, sample } = rows;
    const downfact = rows.downfact.subarray(0, end);
    let from = start;
    for (let row = downfact.indexOf(0, start); row >= 0; row = downfact.indexOf(0, row + 1)) {
      if (snr[row] !== 0 || timeS[row] !== 0 || sample[row] !== 0) continue;
      this.#addEvents(rows, from, row);
      this.addTrial(dm[row]!);
      from = row + 1;
    }
    this.#addEvents(rows, from, end);
  }

  addTrial(dm: number): void {
    if (this.#trials.add(dm).size > LIMITS.trialsInBeam) throw tooMany(this.label, LIMITS.trialsInBeam, "DM trials");
  }

  events(): Events {
    return this.#events.rows();
  }

  trialDms(): Float32Array {
    return new Float32Array(this.#trials).sort();
  }

  #addEvents(rows: Events, start: number, end: number): void {
    if (this.#events.count + end - start > LIMITS.eventsInBeam)
      throw tooMany(this.label, LIMITS.eventsInBeam, "events");
    this.#events.append(rows, start, end);
  }
}
