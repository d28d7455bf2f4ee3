import fc from "fast-check";
import { expect, test } from "vitest";
import { sweepSPerDm } from "../../../services/domain/band.ts";
import { createBeam } from "../../../services/domain/beam.ts";
import { describePulses } from "../../../services/features/describe-pulses.ts";
import { identifyPulses } from "../../../services/identification/identify-pulses.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { crowdedRows, eventsOf, rowsOf, SAMPLE_S } from "../../support/events.ts";

const core = createCore();
const BAND = { centreMhz: 1400, bandwidthMhz: 100 };
const SWEEP = sweepSPerDm(1400, 100);

const identify = (rows, known = {}) =>
  identifyPulses(core, createBeam("b", eventsOf(rows), { ...BAND, ...known }), { method: "" });
const featuresOf = (candidates, row) =>
  Object.fromEntries(candidates.features.columns.map(({ name, numbers }) => [name, numbers[row]]));
const sum = (values) => values.reduce((a, b) => a + b, 0);

test("the features agree with their definitions", () => {
  fc.assert(
    fc.property(crowdedRows(30, 200), (given) => {
      const pulses = identify(given, { trialDms: Float32Array.from({ length: 30 }, (_, dm) => dm) });
      const candidates = describePulses(core, pulses);
      const rows = rowsOf(pulses.events);
      const faint = Array.from(pulses.faint.dm, (dm, i) => ({ dm, snr: pulses.faint.snr[i] }));
      pulses.peak.forEach((event, pulse) => {
        const peak = rows[event];
        const own = Array.from(
          pulses.members.subarray(pulses.memberStart[pulse], pulses.memberStart[pulse + 1]),
          (i) => rows[i],
        );
        const trials = [...new Set(own.map(({ dm }) => dm))].map((dm) => own.filter((row) => row.dm === dm));
        const counts = trials.map(({ length }) => length);
        const highest = (some) => Math.max(0, ...some.map(({ snr }) => snr));
        const snrSum = sum(own.map(({ snr }) => snr));
        const widthS = peak.downfact * SAMPLE_S;
        const marginS = widthS + 0.1 * SWEEP * peak.dm;
        const atLowest = rows.filter(
          ({ dm, timeS }) =>
            dm === 0 && timeS >= peak.timeS - marginS && timeS <= peak.timeS + SWEEP * peak.dm + marginS,
        );
        const expected = {
          start_dm: own[0].dm,
          stop_dm: own.at(-1).dm,
          dm_width: own.at(-1).dm - own[0].dm,
          dm_spacing: 1,
          start_time_s: Math.min(...own.map(({ timeS }) => timeS)),
          stop_time_s: Math.max(...own.map(({ timeS }) => timeS)),
          count_peak_dm: trials[counts.indexOf(Math.max(...counts))][0].dm,
          count_max: Math.max(...counts),
          count_max_less_mean: Math.max(...counts) - own.length / trials.length,
          count_total: own.length,
          count_mean: own.length / trials.length,
          snr_peak_dm: peak.dm,
          snr_max: highest(own),
          snr_max_less_mean: highest(own) - snrSum / own.length,
          snr_sum: snrSum,
          snr_mean: snrSum / own.length,
          snr_ratio: highest(trials[0]) / peak.snr,
          dm_widths: (peak.dm * SWEEP) / widthS,
          extent_above: ((own.at(-1).dm - peak.dm) * SWEEP) / widthS,
          trials_filled: trials.length / (own.at(-1).dm - own[0].dm + 1),
          snr_at_lowest: highest(atLowest) / peak.snr,
          crowd_peers: [...Array.from(pulses.peak, (i) => rows[i]), ...faint].filter(
            ({ dm, snr }) => Math.abs(dm - peak.dm) * SWEEP > 3 * widthS && snr > 0.87 * peak.snr,
          ).length,
        };
        const found = featuresOf(candidates, pulse);
        const wrong = Object.entries(expected).filter(
          ([name, value]) => !(Math.abs(found[name] - value) <= 1e-3 * value + 1e-5),
        );
        expect(wrong).toEqual([]);
        expect(Object.values(found).every(Number.isFinite)).toBe(true);
      });
    }),
    { seed: 3, numRuns: 40 },
  );
});

test.each([2, 5, 12])("the fit recovers a curve of width %i ms, and the drift", (widthMs) => {
  // sqrt(pi)/2 * erf(z)/z is the mean of exp(-(z u)^2) for u from 0 to 1.
  const curve = (z) => sum(Array.from({ length: 500 }, (_, i) => Math.exp(-(((z * (i + 0.5)) / 500) ** 2)))) / 500;
  const rows = Array.from({ length: 201 }, (_, i) => i - 100).map((offset) => ({
    dm: 300 + offset,
    snr: 60 * curve((6.91e-3 * offset * 100) / (widthMs * 1.4 ** 3)),
    sample: 5000 - Math.round((0.4 * SWEEP * offset) / SAMPLE_S),
    downfact: 20,
  }));
  const candidates = describePulses(core, identify(rows));
  const found = featuresOf(candidates, 0);
  expect(candidates.id).toEqual(["b_DM300_S5000"]);
  expect(Math.abs(found.fit_width_ms / widthMs - 1)).toBeLessThan(0.1);
  expect(Math.abs(found.fit_snr / 60 - 1)).toBeLessThan(0.07);
  expect(found.fit_chi2).toBeLessThan(1);
  expect(found.drift).toBeCloseTo(0.4, 2);
  expect([found.cluster_rank, found.pulse_rank]).toEqual([1, 1]);
  expect(Math.min(found.bins_rising, found.bins_falling)).toBeGreaterThan(0.1);
});

test("a beam without events has the same columns, the paper's 22 first", () => {
  const names = (rows) => describePulses(core, identify(rows)).features.columns.map(({ name }) => name);
  expect(names([])).toEqual(names([{ dm: 3, snr: 9, sample: 5, downfact: 1 }]));
  expect(names([]).indexOf("fit_chi2")).toBe(21);
  expect(new Set(names([])).size).toBe(names([]).length);
});

test.each([
  ["members", Uint32Array.of(0, 99), /pulses\.members/],
  ["memberStart", Uint32Array.of(0, 7), /pulses\.member_start/],
  ["trialDms", Float32Array.of(4, 3), /pulses\.trial_dms/],
  ["clusterRank", new Uint32Array(0), /pulses\.cluster_rank/],
  ["sweepSPerDm", Number.NaN, /pulses\.sweep_s_per_dm/],
])("pulses with a wrong %s are refused by name", (field, value, message) => {
  const pulses = identify([3, 4].map((dm) => ({ dm, snr: 9, sample: 500, downfact: 9 })));
  expect(() => describePulses(core, { ...pulses, [field]: value })).toThrow(message);
});
