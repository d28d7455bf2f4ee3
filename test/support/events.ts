import fc from "fast-check";
import { createEvents } from "../../services/domain/beam.ts";

export const SAMPLE_S = 2 ** -12;

/** Columns from rows of { dm, snr, sample, downfact, sampleS? }. */
export function eventsOf(rows) {
  const events = createEvents(rows.length);
  rows.forEach(({ dm, snr, sample, downfact, sampleS = SAMPLE_S }, i) => {
    events.dm[i] = dm;
    events.snr[i] = snr;
    events.timeS[i] = sample * sampleS;
    events.sample[i] = sample;
    events.downfact[i] = downfact;
  });
  return events;
}

/** The rows of event columns. */
export const rowsOf = (events) =>
  Array.from(events.dm, (dm, i) => ({
    dm,
    snr: events.snr[i],
    timeS: events.timeS[i],
    sample: events.sample[i],
    downfact: events.downfact[i],
  }));

/** Rows crowded enough to touch, at whole DMs below `trials`, with no place taken twice. */
export const crowdedRows = (trials = 30, samples = 60) =>
  fc.uniqueArray(
    fc.record({
      dm: fc.nat(trials - 1),
      snr: fc.integer({ min: 20, max: 80 }).map((quarters) => quarters / 4),
      sample: fc.integer({ min: 1000, max: 1000 + samples }),
      downfact: fc.constantFrom(1, 2, 3, 4, 6, 9),
    }),
    { selector: ({ dm, sample }) => `${dm} ${sample}`, minLength: 1, maxLength: 200, size: "max" },
  );
