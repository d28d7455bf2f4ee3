import { afterAll, describe, expect, test } from "vitest";
import { createClient } from "../../gateway/library/index.ts";
import { matchTruth } from "../../services/domain/match-truth.ts";
import { pick } from "../../services/domain/pick.ts";
import { createRandom } from "../../services/domain/random.ts";

const client = createClient({ threads: 0 });
afterAll(() => client.close());

const simulate = (recipe) => client.simulation.simulateBeam({ recipe });
const withoutBand = (beam) => ({ name: beam.name, events: beam.events });

async function accepted(beam, settings = {}) {
  const { candidates } = await client.sift({ beam, settings });
  const rows = [...candidates.id.keys()].filter((row) => candidates.accepted[row]);
  return Object.fromEntries(["timeS", "dm", "snr"].map((name) => [name, pick(candidates[name], rows)]));
}

/** Expects each injected pulse once, and nothing else. */
async function expectExactly({ beam, truth }, settings) {
  expect([...matchTruth(truth, await accepted(beam, settings))].sort()).toEqual([...truth.keys()]);
}

const PULSES = [
  { timeS: 1, widthMs: 1, snr: 12 },
  { timeS: 2.3, widthMs: 4, snr: 30 },
  { timeS: 4.1, widthMs: 2, snr: 300 },
];

describe.each([
  { band: "lband", highDm: 300, dm: 170 },
  { band: "gbt350", highDm: 40, dm: 22 },
  { band: "chime", highDm: 40, dm: 25 },
])("in the band $band", ({ dm, ...search }) => {
  const recipe = {
    ...search,
    durationS: 7,
    pulses: PULSES.map((pulse) => ({ ...pulse, dm })),
    interference: [{ kind: "impulse", timeS: 6, durationS: 0.002, snr: 40 }],
  };

  test("faint to very bright pulses are each accepted once, and an impulse is not", async () => {
    await expectExactly(await simulate(recipe));
  });

  test("they are found as well with the band unknown", async () => {
    const { beam, truth } = await simulate(recipe);
    await expectExactly({ beam: withoutBand(beam), truth });
  });
});

test.each([1, 3, 12])("a follow-up of %i trials accepts the bright pulses", async (trials) => {
  const plan = [{ lowDm: 170 - (trials >> 1), step: 1, trials, downsample: 1 }];
  const { beam, truth } = await simulate({
    plan,
    durationS: 5,
    pulses: PULSES.map((pulse) => ({ ...pulse, dm: 170 })),
  });
  await expectExactly({ beam: withoutBand(beam), truth });
});

test("one absurdly bright event hides no pulse", async () => {
  const { beam, truth } = await simulate({ highDm: 300, durationS: 5, pulses: [{ ...PULSES[0], dm: 170 }] });
  const glitch = { dm: 290, snr: 12345, timeS: 0.95, sample: beam.events.sample.at(-1), downfact: 150 };
  glitch.sample = Math.round((glitch.sample * glitch.timeS) / beam.events.timeS.at(-1));
  const columns = Object.entries(beam.events).map(([name, values]) => [name, [...values, glitch[name]]]);
  expect([...matchTruth(truth, await accepted({ ...beam, events: Object.fromEntries(columns) }))]).toContain(0);
});

test("two sub-bursts 15 ms apart are two candidates", async () => {
  const pulses = [1, 1.015].map((timeS) => ({ timeS, dm: 200, widthMs: 2, snr: 20 }));
  await expectExactly(await simulate({ durationS: 2, highDm: 300, pulses }));
});

test("a storm does not swallow a bright pulse", async () => {
  const { beam, truth } = await simulate({
    durationS: 4,
    highDm: 300,
    pulses: [{ timeS: 2, dm: 200, widthMs: 2, snr: 50 }],
    interference: [{ kind: "storm", timeS: 1, durationS: 2, snr: 8, periodS: 0.02 }],
  });
  expect([...matchTruth(truth, await accepted(beam))]).toContain(0);
});

test("the paper's method finds a pulse whose slope suits its threshold", async () => {
  const pulses = [{ timeS: 1, dm: 22, widthMs: 3, snr: 25 }];
  const { beam, truth } = await simulate({ band: "gbt350", durationS: 2, highDm: 40, pulses });
  expect([...matchTruth(truth, await accepted(beam, { identify: { method: "paper" } }))]).toContain(0);
});

test.each(["default", "paper"])("the %s method gives the same for any order of rows", async (method) => {
  const { beam } = await simulate({ band: "gbt350", durationS: 10, highDm: 40, bursts: 15, interferers: 15 });
  const random = createRandom(5);
  const keys = Array.from(beam.events.dm, random);
  const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
  const events = Object.fromEntries(Object.entries(beam.events).map(([name, column]) => [name, pick(column, order)]));
  const sift = (beam) => client.sift({ beam: withoutBand(beam), settings: { identify: { method } } });
  const result = await sift(beam);
  expect(await sift({ ...beam, events })).toEqual(result);
  const { read, ...fates } = result.counts;
  expect(Object.values(fates).reduce((sum, count) => sum + count)).toBe(read);
  expect(result.candidates.id.length).toBeGreaterThan(5);
});

test("20 beams of pure noise, as dense as PALFA's, give at most 2 accepted candidates", async () => {
  let [events, found] = [0, 0];
  for (let seed = 1; seed <= 20; seed++) {
    const { beam } = await simulate({ band: "palfa", durationS: 0, quietS: 268, noiseLevel: 1.04, seed });
    events += beam.events.dm.length;
    found += (await accepted(beam)).dm.length;
  }
  expect(events / 20).toBeGreaterThan(35_000);
  expect(found).toBeLessThanOrEqual(2);
});
