import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createCore } from "../../../wasm-core/src/core.ts";
import { fitBins } from "../../../wasm-core/src/pulses/bins.ts";
import { dbscan } from "../../../wasm-core/src/pulses/grouping.ts";
import { collectGroups } from "../../../wasm-core/src/pulses/groups.ts";
import { setPlan, setSweep, withBeam } from "../../../wasm-core/src/pulses/loaded-beam.ts";
import { eventsOf } from "../../support/events.ts";

const core = createCore();

/** The first and last bin of each peak, for trends written as D(own), F(lat) and U(p). */
const peaksOf = (trends) =>
  core.run("pulses", "test", (kernels, heap) => {
    const spans = heap.take(Int32Array, 2 * trends.length);
    const count = kernels.findPeaks(heap.put(Uint32Array.from(trends, (t) => "DFU".indexOf(t))), trends.length, spans);
    const found = heap.get(Int32Array, spans, 2 * count);
    return Array.from({ length: count }, (_, peak) => [found[2 * peak], found[2 * peak + 1]]);
  });

describe("the state table", () => {
  test.each([
    ["down, down: nothing happens to a peaked candidate", "UDDD", [[0, 3]]],
    ["down, down: nothing is opened", "DDD", []],
    ["down, flat: a peaked candidate stays", "UDFD", [[0, 3]]],
    ["down, flat: there is nothing to peak later", "DFD", []],
    [
      "down, up: the peak is emitted and a new one opened",
      "UDUD",
      [
        [0, 1],
        [2, 3],
      ],
    ],
    ["down, up: one is opened where there was none", "DUD", [[1, 2]]],
    ["flat, down: an open candidate becomes peaked", "UFD", [[0, 2]]],
    ["flat, down: an absent one stays absent", "FD", []],
    ["flat, flat: a peaked candidate is emitted", "UDFFD", [[0, 2]]],
    ["flat, flat: an open one is dropped", "UFFD", []],
    ["flat, up: one is opened if absent", "FUD", [[1, 2]]],
    ["flat, up: an open one keeps its start", "UFUD", [[0, 3]]],
    [
      "flat, up: a peaked one is emitted and a new one opened",
      "UDFUD",
      [
        [0, 2],
        [3, 4],
      ],
    ],
    ["up, down: it becomes peaked, and is emitted at the end", "UD", [[0, 1]]],
    ["up, flat: it stays open", "FUFD", [[1, 3]]],
    ["up, up: it keeps its start", "UUUD", [[0, 3]]],
    ["a candidate that never peaks is not emitted", "UUF", []],
  ])("%s", (_, trends, peaks) => expect(peaksOf(trends)).toEqual(peaks));

  test("any run of trends gives what the table, cell by cell, gives", () => {
    const naive = (trends) => {
      const peaks = [];
      let candidate = null;
      [...trends].forEach((trend, bin) => {
        const emit = () => candidate?.peaked && peaks.push([candidate.start, bin - 1]);
        const reopen = () => {
          emit();
          candidate = { start: bin };
        };
        const cell = (trends[bin - 1] ?? "F") + trend;
        if (cell === "DF" && !candidate?.peaked) candidate = null;
        if (cell === "DU" || (cell === "FU" && candidate?.peaked)) reopen();
        if ((cell === "FD" || cell === "UD") && candidate) candidate.peaked = true;
        if (cell === "FF") {
          emit();
          candidate = null;
        }
        if (["FU", "UF", "UU"].includes(cell)) candidate ??= { start: bin };
      });
      return candidate?.peaked ? [...peaks, [candidate.start, trends.length - 1]] : peaks;
    };
    const trends = fc.string({ unit: fc.constantFrom("D", "F", "U"), maxLength: 20 });
    fc.assert(
      fc.property(trends, (run) => void expect(peaksOf(run)).toEqual(naive(run))),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test.each([
  [1, 0.75, 1],
  [11, 0.75, 1],
  [12, 0.75, 2],
  [16, 0.75, 3],
  [100, 0.75, 7],
  [100, 1.75, 17],
  [12, 0.1, 1],
])("%i events at weight %f make bins of %i", (events, weight, size) => {
  expect(core.run("pulses", "test", (kernels) => kernels.binSize(events, weight))).toBe(size);
});

test("each bin is the least-squares line through the highest S/N of its trials, and n counts events", () => {
  const trial = fc.array(
    fc.integer({ min: 500, max: 2000 }).map((n) => n / 100),
    { minLength: 1, maxLength: 3 },
  );
  fc.assert(
    fc.property(fc.array(trial, { minLength: 2, maxLength: 80, size: "max" }), (trials) => {
      const dmOf = (index) => 900 + index / 2;
      const rows = trials.flatMap((snrs, i) =>
        snrs.map((snr, k) => ({ dm: dmOf(i), snr, sample: 99 + k, downfact: 2 })),
      );
      const size = rows.length < 12 ? 1 : Math.floor(0.75 * Math.sqrt(rows.length));
      const lines = [];
      for (let first = 0; first + Math.max(size, 2) <= trials.length; first += size) {
        const y = trials.slice(first, first + Math.max(size, 2)).map((snrs) => Math.max(...snrs));
        const x = y.map((_, i) => (i - (y.length - 1) / 2) / 2);
        const slope = x.reduce((sum, v, i) => sum + v * y[i], 0) / x.reduce((sum, v) => sum + v * v, 0);
        lines.push({ startDm: dmOf(first), slope, startSnr: y.reduce((a, b) => a + b) / y.length + slope * x[0] });
      }
      withBeam(core, "test", eventsOf(rows), (beam) => {
        setPlan(beam, Float32Array.from(trials.keys(), dmOf));
        setSweep(beam, 1e-3);
        const groups = collectGroups(beam, dbscan(beam, 6, 1), 0);
        const bins = fitBins(beam, groups, { weight: 0.75, slopeThreshold: 0.5, scaleFree: false });
        expect([...bins.startDm]).toEqual(lines.map(({ startDm }) => startDm));
        lines.forEach(({ slope, startSnr }, bin) => {
          expect(bins.startSnr[bin]).toBeCloseTo(startSnr, 3);
          expect((bins.stopSnr[bin] - bins.startSnr[bin]) / (bins.stopDm[bin] - bins.startDm[bin])).toBeCloseTo(
            slope,
            3,
          );
          if (Math.abs(Math.abs(slope) - 0.5) > 1e-3)
            expect(bins.trend[bin]).toBe(slope > 0.5 ? 2 : slope < -0.5 ? 0 : 1);
        });
      });
    }),
    { seed: 2, numRuns: 60 },
  );
});
