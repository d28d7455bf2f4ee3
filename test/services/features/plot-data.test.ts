import fc from "fast-check";
import { expect, test } from "vitest";
import { createEvents } from "../../../services/domain/beam.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { plotData } from "../../../services/features/plot-data.ts";
import { createCore } from "../../../wasm-core/src/core.ts";

const core = createCore();
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A beam of `count` events, each `[trial, timeS, snr]`, whose first `members` events are one pulse. */
function pulsesOf(count, trials, members, eventAt) {
  const events = createEvents(count);
  const rows = Array.from({ length: count }, (_, i) => eventAt(i)).sort(([a], [b]) => a - b);
  const trial = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    [trial[i], events.timeS[i], events.snr[i]] = rows[i];
    events.dm[i] = trial[i] / 2;
  }
  const snr = [...events.snr.subarray(0, members)];
  return {
    events,
    trialStart: Uint32Array.from({ length: trials + 1 }, (_, i) =>
      i < trials ? trial.findLastIndex((t) => t < i) + 1 : count,
    ),
    trialDms: Float32Array.from({ length: trials }, (_, i) => i / 2),
    sweepSPerDm: 0.001,
    peak: Uint32Array.of(snr.indexOf(Math.max(...snr))),
    memberStart: Uint32Array.of(0, members),
    members: Uint32Array.from(snr.keys()),
  };
}

test("histograms count every event, and a pulse keeps its peak", () => {
  const sizes = [fc.integer({ min: 1, max: 3000 }), fc.integer({ min: 1, max: 200 }), fc.nat()];
  fc.assert(
    fc.property(...sizes, (count, trials, seed) => {
      const random = createRandom(seed);
      const pulses = pulsesOf(count, trials, count, () => [random() * trials, 1e5 + random(), 5 / (random() + 1e-4)]);
      const { snrHistogram, dmHistogram, background, points } = plotData(core, pulses);
      expect([sum(snrHistogram.heights), sum(dmHistogram.heights)]).toEqual([count, count]);
      expect(background.snr.toSorted()).toEqual(pulses.events.snr.toSorted());
      expect(points.snr.length).toBe(Math.min(count, 200));
      expect(points.offsetS[points.snr.indexOf(Math.max(...pulses.events.snr))]).toBe(0);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a bright storm does not crowd a faint event out of the background", () => {
  const random = createRandom(1);
  const pulses = pulsesOf(200_000, 100, 1, (i) => (i ? [random() * 100, random() * 5, 20 + random()] : [70, 100, 6]));
  const { background } = plotData(core, pulses);
  expect(background.snr.length).toBe(40_000);
  expect(background.snr.indexOf(6)).toBeGreaterThan(0);
  expect(background.snr.indexOf(6)).toBeLessThan(4000);
});
