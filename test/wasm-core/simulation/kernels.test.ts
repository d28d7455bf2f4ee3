import fc from "fast-check";
import { expect, test } from "vitest";
import { createDice } from "../../../services/simulation/dice.ts";
import { BOXCARS } from "../../../services/simulation/dm-plan.ts";
import { splitBand } from "../../../services/simulation/subbands.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { createDedisperser } from "../../../wasm-core/src/simulation/dedisperse.ts";
import { ROW_SLACK } from "../../../wasm-core/src/simulation/kernels.ts";
import { NORMALISATIONS } from "../../../wasm-core/src/simulation/scene.ts";

const core = createCore();
const run = (job) => core.run("simulation", "test", job);
const putRow = (heap, values) => heap.put(Float32Array.from([...values, ...new Array(ROW_SLACK).fill(0)]));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const moment = (values, power) => values.reduce((total, value) => total + value ** power, 0) / values.length;
const gaussians = (count, dice) => Array.from({ length: count }, () => dice.normal());

function findEvents(series, widths, threshold, anyOverlap) {
  const sums = [0];
  for (const value of series) sums.push(sums.at(-1) + value);
  return run((kernels, heap) => {
    const lists = heap.put(Uint32Array.from(widths, () => heap.take(Int32Array, 3 * series.length)));
    const hits = heap.take(Int32Array, 3 * series.length * widths.length);
    const [boxcars, found] = [heap.put(Int32Array.from(widths)), heap.take(Int32Array, widths.length)];
    const count = kernels.findEvents(
      putRow(heap, sums),
      series.length,
      boxcars,
      widths.length,
      threshold,
      anyOverlap,
      lists,
      found,
      hits,
    );
    const [words, floats] = [heap.get(Int32Array, hits, 3 * count), heap.get(Float32Array, hits, 3 * count)];
    return Array.from({ length: count }, (_, i) => ({
      sample: words[3 * i],
      width: words[3 * i + 1],
      snr: floats[3 * i + 2],
    }));
  });
}

function naiveHits(series, width, threshold) {
  const hits = [];
  for (let start = 0; start + width <= series.length; start++) {
    const hit = {
      sample: start + (width >> 1),
      width,
      snr: sum(series.slice(start, start + width)) / Math.sqrt(width),
    };
    if (hit.snr <= threshold) continue;
    if (hits.length === 0 || hit.sample - hits.at(-1).sample > width >> 1) hits.push(hit);
    else if (hit.snr > hits.at(-1).snr) hits[hits.length - 1] = hit;
  }
  return hits;
}

/** Noise with a few pulses, in sixteenths, so that its sums are exact in 32 bits. */
function pulsedSeries(seed) {
  const dice = createDice(seed, 0);
  const series = gaussians(dice.whole(400, 5000), dice);
  for (let pulse = 0; pulse < 5; pulse++) {
    const [start, width] = [dice.whole(0, series.length - 1), Math.round(dice.scale(1, 200))];
    const height = dice.scale(4, 40) / Math.sqrt(width);
    for (let i = start; i < Math.min(series.length, start + width); i++) series[i] += height;
  }
  return series.map((value) => Math.round(value * 16) / 16);
}

test("each boxcar finds what a plain slide finds", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(...BOXCARS.slice(1)), (seed, width) => {
      const series = pulsedSeries(seed);
      const expected = naiveHits(series, width, 3.01).map((hit) => ({ ...hit, snr: expect.closeTo(hit.snr, 3) }));
      expect(findEvents(series, [width], 3.01, false)).toEqual(expected);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([false, true])(
  "pruning keeps each hit that nothing near beats, and no two that are near (overlap: %s)",
  (anyOverlap) => {
    const near = (a, b) =>
      a !== b &&
      Math.abs(a.sample - b.sample) <=
        (anyOverlap ? (a.width + b.width) >> 1 : Math.max(1, a.width >> 1, b.width >> 1));
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const series = pulsedSeries(seed);
        const all = BOXCARS.flatMap((width) => naiveHits(series, width, 5.01));
        const kept = findEvents(series, BOXCARS, 5.01, anyOverlap);
        const key = ({ sample, width }) => `${sample} ${width}`;
        const unbeaten = all.filter((hit) => !all.some((other) => near(hit, other) && other.snr >= hit.snr));
        expect(kept.map(key)).toEqual(expect.arrayContaining(unbeaten.map(key)));
        expect(all.map(key)).toEqual(expect.arrayContaining(kept.map(key)));
        expect(kept.filter((hit) => kept.some((other) => near(hit, other)))).toEqual([]);
      }),
      { seed: 2, numRuns: 15 },
    );
  },
);

test("the tree moves every sub-band to its exact place, but for rounding", () => {
  const delays = splitBand(350, 100, 1024, 64).delaySPerDm;
  const pass = { dms: Float64Array.from({ length: 200 }, (_, i) => 3 + i * 0.07), sampleS: 1e-3, boxcars: [1] };
  const errors = [0, 17, 38, 63].flatMap((subband) =>
    run((kernels, heap) => {
      const spike = (s) => Array.from({ length: 1400 }, (_, i) => Number(s === subband && i === 500));
      const rows = Array.from(delays, (_, s) => putRow(heap, spike(s)));
      const dedisperse = createDedisperser(kernels, heap, rows, delays, 1400)({ pass, start: 0, count: 800 });
      return Array.from(
        pass.dms,
        (dm) => heap.get(Float32Array, dedisperse(dm), 800).indexOf(1) - (500 - (delays[subband] * (dm - 3)) / 1e-3),
      );
    }),
  );
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(2.5);
  expect(Math.sqrt(moment(errors, 2))).toBeLessThan(0.8);
});

test("noise is white and Gaussian, and coarser noise is its sum", () => {
  run((kernels, heap) => {
    const count = 300_000;
    const [fine, coarse] = [heap.take(Float32Array, count), heap.take(Float32Array, count)];
    kernels.seedRandom(3, 0);
    kernels.fillNoise(fine, count);
    const noise = heap.get(Float32Array, fine, count);
    expect(Math.abs(moment(noise, 1))).toBeLessThan(0.01);
    expect(Math.abs(moment(noise, 2) - 1)).toBeLessThan(0.01);
    expect(Math.abs(moment(noise, 4) - 3)).toBeLessThan(0.07);
    for (const lag of [1, 2, 4, 8])
      expect(
        Math.abs(
          moment(
            noise.subarray(lag).map((x, i) => x * noise[i]),
            1,
          ),
        ),
      ).toBeLessThan(0.01);
    for (const ratio of [1, 2, 3]) {
      kernels.coarsenNoise(coarse, 20_000, fine, 1000, 10, ratio);
      const made = heap.get(Float32Array, coarse, 20_000);
      for (const i of [0, 5, 301])
        expect(made[i]).toBeCloseTo(sum(noise.subarray(10 + i * ratio, 10 + (i + 1) * ratio)) / Math.sqrt(ratio), 5);
      expect(moment(made, 2)).toBeCloseTo(1, 1);
    }
  });
});

test("red noise is the same wherever a row starts", () => {
  const wander = (start) =>
    run((kernels, heap) => {
      const row = putRow(heap, new Array(5000).fill(0));
      kernels.addRedNoise(row, 5000, start, 7.5, 2, 9);
      return heap.get(Float32Array, row, 5000);
    });
  expect([...wander(100).subarray(0, 500)]).toEqual([...wander(0).subarray(100, 600)].map((x) => expect.closeTo(x, 4)));
  // A line between independent knots has two thirds of their variance.
  expect(moment(wander(0), 2) / 4).toBeCloseTo(2 / 3, 1);
});

test("a burst has the area, the centre and the spread that it was given", () => {
  const size = (max) => fc.integer({ min: 0, max: 10 * max }).map((tenths) => tenths / 10);
  fc.assert(
    fc.property(size(1), size(60), size(20), size(20), (phase, box, sigma, tail) => {
      const profile = run((kernels, heap) => {
        const row = putRow(heap, new Array(600).fill(0));
        kernels.addBurst(row, 600, 200 + phase, box, sigma + 1, tail, 1);
        return heap.get(Float32Array, row, 600);
      });
      const centre = sum(profile.map((share, i) => share * (i + 0.5))) / sum(profile);
      const variance = sum(profile.map((share, i) => share * (i + 0.5 - centre) ** 2));
      expect(sum(profile)).toBeCloseTo(1, 2);
      expect(Math.abs(centre - (200 + phase + tail))).toBeLessThan(0.2);
      expect(variance / (box ** 2 / 12 + (sigma + 1) ** 2 + tail * (tail + 1) + 1 / 12)).toBeCloseTo(1, 1);
    }),
    { seed: 4, numRuns: 50 },
  );
});

test("a block is detrended, then divided by its own deviation, by the beam's, or left out", () => {
  const noise = gaussians(2000, createDice(5, 0));
  const series = noise.map((x, i) => (i < 1000 ? x + 40 - i / 50 : 3 * x - 7));
  const deviations = (mode) =>
    run((kernels, heap) => {
      const sums = heap.take(Float32Array, 2001 + ROW_SLACK);
      kernels.normalise(sums, putRow(heap, series), 2000, 1000, NORMALISATIONS.indexOf(mode), 1, 1);
      const running = heap.get(Float32Array, sums, 2001);
      const values = running.subarray(1).map((total, i) => total - running[i]);
      return [values.subarray(0, 1000), values.subarray(1000)].map((block) => Math.sqrt(moment(block, 2)));
    });
  const [first, second] = [noise.slice(0, 1000), noise.slice(1000)].map((block) => Math.sqrt(moment(block, 2)));
  expect(deviations("beam")).toEqual([expect.closeTo(first, 2), expect.closeTo(3 * second, 1)]);
  expect(deviations("block")).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
  expect(deviations("flag")).toEqual([expect.closeTo(1, 1), 0]);
});
