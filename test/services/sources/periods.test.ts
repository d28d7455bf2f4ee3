import fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom } from "../../../services/domain/random.ts";
import { findEphemeris } from "../../../services/sources/ephemeris.ts";
import { context, findingsFor, someTurns, train } from "../../support/findings.ts";
import { gaussian } from "../../support/maths.ts";

const periodsOf = (pulses, options?) => findingsFor(pulses, options).sources.map((source) => source.periodS);

test("finds the period of a dozen pulses, with an honest error, from 50 ms to 20 s and however sparse", () => {
  const random = createRandom(1);
  const sigmas = [];
  for (let run = 0; run < 200; run++) {
    const periodS = 0.05 * 400 ** random();
    const [source, ...others] = findingsFor(
      train(random, someTurns(random, 12, 20 * 100 ** random()), periodS, 100),
    ).sources;
    expect(others).toEqual([]);
    if (source.periodS) sigmas.push(Math.abs(source.periodS - periodS) / source.periodErrorS);
  }
  expect(sigmas.length).toBeGreaterThan(190);
  expect(Math.max(...sigmas)).toBeLessThan(5);
  expect(sigmas.filter((off) => off < 1).length / sigmas.length).toBeCloseTo(0.68, 0.6);
});

test("agrees with plain least squares on the true turns", () => {
  const random = createRandom(2);
  const turns = someTurns(random, 30, 300);
  const timeS = turns.map((turn) => 7 + 0.731 * turn + 1e-3 * gaussian(random));
  const middle = turns.reduce((a, b) => a + b) / 30;
  const sum = (values) => turns.reduce((total, turn, at) => total + (turn - middle) * values[at], 0);
  const arrivals = timeS.map((time) => ({ timeS: time, widthS: 0.004, snr: 10, doubt: 0.1 }));
  expect(findEphemeris(context.core, arrivals).periodS).toBeCloseTo(sum(timeS) / sum(turns), 10);
});

test("unrelated times reach a false-alarm chance no more often than it says, also when they come in clumps", () => {
  const random = createRandom(3);
  const chances = Array.from({ length: 300 }, (_, run) => {
    const starts = Array.from({ length: 4 + (run % 20) }, () => 100 * random());
    const times = starts.flatMap((timeS) => (run % 2 ? [timeS] : [timeS, timeS + 0.01 + 0.02 * random()]));
    const arrivals = times.map((timeS) => ({ timeS, widthS: 0.008, snr: 10, doubt: 0.1 }));
    return findEphemeris(context.core, arrivals)?.falseAlarm ?? 1;
  });
  expect(chances.filter((chance) => chance < 0.02).length).toBeLessThanOrEqual(6);
  expect(Math.min(...chances)).toBeGreaterThan(1e-3);
});

test("gives no period where it may well be a multiple", () => {
  const random = createRandom(4);
  expect(periodsOf(train(random, [0, 2, 8, 14, 30], 1.1, 100))).toEqual([undefined]);
  // One odd turn among eight may be a stray, or may halve the period.
  const [periodS = 1.1] = periodsOf(train(random, [0, 2, 8, 14, 30, 36, 44, 52, 21], 1.1, 100));
  expect(periodS).toBeCloseTo(1.1, 3);
});

test("is not misled by strays, sub-bursts, two components or an interpulse", () => {
  const random = createRandom(5);
  const main = train(random, someTurns(random, 30, 100), 0.9, 100);
  const shifted = (count, byS) =>
    train(random, someTurns(random, count, 100), 0.9, 100).map((p) => ({ ...p, timeS: p.timeS + byS }));
  const strays = Array.from({ length: 10 }, () => ({ timeS: 90 * random(), dm: 100 }));
  for (const extra of [
    strays,
    main.map((p) => ({ ...p, timeS: p.timeS + 0.015 })),
    shifted(25, 0.045),
    shifted(12, 0.37),
  ]) {
    expect(periodsOf([...main, ...extra])).toEqual([expect.closeTo(0.9, 3)]);
  }
});

test("tells two sources at one DM apart by their periods", () => {
  const random = createRandom(6);
  const pulses = [
    ...train(random, someTurns(random, 50, 190), 0.5254, 40, { snr: 12 }),
    ...train(random, someTurns(random, 12, 70), 1.3719, 41),
  ];
  expect(periodsOf(pulses)).toEqual([expect.closeTo(0.5254, 4), expect.closeTo(1.3719, 3)]);
});

test("follows 20,000 pulses through hours", () => {
  const random = createRandom(7);
  const [source] = findingsFor(train(random, someTurns(random, 20_000, 100_000), 0.0893, 68, { widthMs: 3 })).sources;
  expect(source.periodS).toBeCloseTo(0.0893, 8);
});

test("no times trap or hang the kernel", () => {
  const number = fc.oneof(fc.double({ min: 0, max: 100, noNaN: true }), fc.double({ noNaN: true }));
  const arrival = fc.record({ timeS: number, widthS: number, snr: number, doubt: fc.constant(0.1) });
  fc.assert(
    fc.property(fc.array(arrival, { maxLength: 8 }), (arrivals) => {
      expect(findEphemeris(context.core, arrivals)?.falseAlarm ?? 1).toBeLessThanOrEqual(1);
    }),
    { seed: 1, numRuns: 60 },
  );
});
