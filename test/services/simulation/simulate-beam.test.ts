import { describe, expect, test } from "vitest";
import { sweepSPerDm } from "../../../services/domain/band.ts";
import { INTERFERENCE_KINDS } from "../../../services/simulation/draw-interference.ts";
import { drawRecipe } from "../../../services/simulation/draw-recipe.ts";
import { setUp } from "../../../services/simulation/setup.ts";
import { simulateBeam } from "../../../services/simulation/simulate-beam.ts";
import { createCore } from "../../../wasm-core/src/core.ts";

const core = createCore();
const simulate = (recipe) => simulateBeam(core, { durationS: 3, highDm: 300, ...recipe });
const rowsOf = ({ beam: { events } }) =>
  Array.from(events.dm, (dm, i) => ({ dm, snr: events.snr[i], timeS: events.timeS[i], downfact: events.downfact[i] }));
const brightest = (rows) => rows.reduce((best, row) => (row.snr > best.snr ? row : best), { snr: 0 });
const nearDm = (rows, dm) => brightest(rows.filter((row) => Math.abs(row.dm - dm) < 0.6));
const PULSE = { timeS: 1.5, dm: 150, widthMs: 3, snr: 40 };

describe("a pulse", () => {
  test.each([
    ["lband", 150, 3, 64],
    ["lband", 150, 3, 256],
    ["gbt350", 40, 8, 64],
    ["lofar", 20, 20, 64],
    ["chime", 60, 10, 64],
    ["cband", 900, 1.5, 64],
  ])("peaks at its time, DM and S/N in %s", (band, dm, widthMs, subbands) => {
    const simulated = simulate({
      band,
      subbands,
      highDm: 1.5 * dm,
      normalise: "beam",
      pulses: [{ ...PULSE, dm, widthMs }],
    });
    const [truth] = simulated.truth;
    const peak = brightest(rowsOf(simulated));
    expect(truth).toMatchObject({ snr: peak.snr, peakDm: peak.dm, peakTimeS: peak.timeS, kind: "frb" });
    expect(Math.abs(peak.snr - 40)).toBeLessThan(6);
    expect(Math.abs(peak.dm - dm)).toBeLessThan(truth.dmTol / 3);
    expect(Math.abs(peak.timeS - 1.5)).toBeLessThan(widthMs / 2000);
  });

  test("fades and drifts with the error in DM as dispersion demands", () => {
    const rows = rowsOf(simulate({ detrendSamples: 0, pulses: [{ ...PULSE, snr: 100 }] }));
    const sweepS = 30 * sweepSPerDm(1400, 300);
    for (const side of [-1, 1]) {
      const wing = nearDm(rows, 150 + 30 * side);
      // All of the fluence, in a boxcar as wide as the sweep.
      expect(wing.snr / ((100 / 0.77) * Math.sqrt(0.003 / sweepS))).toBeCloseTo(1, 0.6);
      expect(((1.5 - wing.timeS) * side) / sweepS).toBeCloseTo(0.45, 0.6);
    }
  });

  test("stays one smear far from its DM, however bright", () => {
    const rows = rowsOf(
      simulate({
        highDm: 1000,
        maxDownfact: 4,
        detrendSamples: 0,
        pulses: [{ ...PULSE, dm: 20, widthMs: 0.3, snr: 1500 }],
      }),
    );
    // Unsmeared sub-bands would each give a spike of S/N 23.
    expect(brightest(rows.filter(({ dm }) => dm > 600)).snr).toBeLessThan(14);
  });

  test("drifts by the delay of the part of the band that it fills", () => {
    const drift = (bandPosition) =>
      1.5 - nearDm(rowsOf(simulate({ pulses: [{ ...PULSE, bandShare: 0.15, bandPosition }] })), 200).timeS;
    expect(drift(0.9) / drift(0.15)).toBeGreaterThan(5);
  });

  test("is found once in each trial across the seams of a long beam", () => {
    const pulses = Array.from({ length: 799 }, (_, i) => ({
      ...PULSE,
      timeS: 0.02 + i * 0.02048,
      widthMs: 1,
      snr: 20,
    }));
    const plan = [{ lowDm: 150, step: 1, trials: 1, downsample: 1 }];
    const simulated = simulate({
      durationS: 16.384,
      plan,
      pulses,
      detrendSamples: 0,
      maxDownfact: 9,
      pruning: "overlap",
      threshold: 8,
    });
    expect(simulated.truth.filter(({ snr }) => snr > 0)).toHaveLength(799);
    expect(rowsOf(simulated)).toHaveLength(799);
  });

  test("takes no credit for the interference that it lies in", () => {
    const interference = [{ kind: "narrowband", timeS: 1.3, durationS: 0.4, snr: 300 }];
    const simulated = simulate({ interference, detrendSamples: 0, pulses: [{ ...PULSE, snr: 6 }] });
    expect(nearDm(rowsOf(simulated), 150).snr).toBeGreaterThan(30);
    expect(simulated.truth[0].snr).toBeLessThan(15);
  });
});

describe("interference", () => {
  const withOne = (kind, more = {}) =>
    rowsOf(simulate({ interference: [{ kind, timeS: 1, durationS: 0.004, snr: 60 }], ...more }));

  test("an impulse peaks at DM 0, and zero-DM filtering removes most of it", () => {
    const peak = brightest(withOne("impulse"));
    expect(peak.dm).toBeLessThan(3);
    expect(peak.snr).toBeGreaterThan(35);
    expect(brightest(withOne("impulse", { zeroDm: true })).snr).toBeLessThan(peak.snr / 4);
  });

  test("a narrowband burst is bright at every DM", () => {
    const rows = withOne("narrowband");
    expect(nearDm(rows, 250).snr).toBeGreaterThan(0.4 * nearDm(rows, 0).snr);
  });

  test("zero-DM filtering dims a pulse of low DM, and spares one of high DM", () => {
    const pulses = [{ ...PULSE, dm: 3, timeS: 0.7 }, PULSE];
    const [low, high] = simulate({ pulses, zeroDm: true, normalise: "beam" }).truth;
    expect(low.snr).toBeLessThan(20);
    expect(high.snr).toBeGreaterThan(33);
  });

  test.each(INTERFERENCE_KINDS)("%s leaves events, and no truth", (kind) => {
    const simulated = simulate({
      highDm: 100,
      normalise: "beam",
      interference: [{ kind, timeS: 1, durationS: 0.1, snr: 100 }],
    });
    expect(
      rowsOf(simulated).filter(({ snr, timeS }) => snr > 7 && Math.abs(timeS - 1.05) < 0.5).length,
    ).toBeGreaterThan(3);
    expect(simulated.truth).toEqual([]);
  });
});

describe("noise", () => {
  test("passes a threshold as often as a Gaussian does", () => {
    const plan = [{ lowDm: 0, step: 20, trials: 100, downsample: 1 }];
    const { length } = rowsOf(simulate({ durationS: 25.6, plan, threshold: 4, maxDownfact: 1, detrendSamples: 0 }));
    expect(length / (1e7 * 3.167e-5)).toBeCloseTo(1, 0.5);
  });

  test("is shared by neighbouring trials, also across a boundary of the plan", () => {
    const plan = [
      { lowDm: 100, step: 0.1, trials: 1, downsample: 1 },
      { lowDm: 100.1, step: 0.1, trials: 1, downsample: 2 },
    ];
    const rows = rowsOf(simulate({ durationS: 60, plan, threshold: 3.3 }));
    const [fine, coarse] = [
      rows.filter(({ dm, downfact }) => dm === 100 && downfact >= 14),
      rows.filter(({ dm }) => dm > 100),
    ];
    const shared = fine.filter(({ timeS }) => coarse.some((other) => Math.abs(other.timeS - timeS) < 0.005));
    expect(shared.length).toBeGreaterThan(Math.max(10, 0.45 * fine.length));
  });

  test("of the quiet stretch is much like the noise that it stands for", () => {
    const search = { highDm: 100, stepSamples: 1, threshold: 4.7 };
    const full = rowsOf(simulate({ ...search, durationS: 200 }));
    const quiet = rowsOf(simulate({ ...search, durationS: 0, quietS: 200 }));
    const meanSnr = (rows) => rows.reduce((sum, { snr }) => sum + snr, 0) / rows.length;
    expect(quiet.length / full.length).toBeGreaterThan(0.65);
    expect(quiet.length / full.length).toBeLessThan(1.35);
    expect(meanSnr(quiet)).toBeCloseTo(meanSnr(full), 1);
    expect(quiet.filter(({ timeS }) => timeS > 100).length / quiet.length).toBeCloseTo(0.5, 0.7);
  });

  test("with flickers has more events, and none that is bright", () => {
    const [plain, flickering] = [0, 100].map((flickerRate) => rowsOf(simulate({ flickerRate })));
    expect(flickering.length).toBeGreaterThan(5 * plain.length);
    expect(brightest(flickering).snr).toBeLessThan(11);
  });

  test("when red, adds wide events at low DM", () => {
    const wide = (redNoise) =>
      rowsOf(simulate({ durationS: 20, highDm: 10, redNoise })).filter(({ downfact }) => downfact >= 20).length;
    expect(wide(1)).toBeGreaterThan(wide(0) + 20);
  });
});

describe("a recipe", () => {
  const sky = { pulsars: 1, bursts: 3, interferers: 4, seed: 7 };

  test("always gives the same beam, whatever ran before", () => {
    const first = simulate(sky);
    simulate({ ...sky, seed: 8, storms: 1, quietS: 20 });
    expect(simulate(sky)).toEqual(first);
    expect(simulateBeam(createCore(), { durationS: 3, highDm: 300, ...sky })).toEqual(first);
  });

  test("can give all its bursts one of two DMs", () => {
    expect(new Set(simulate({ bursts: 8, burstDms: 2 }).truth.map(({ dm }) => dm)).size).toBe(2);
  });

  test("with another noise seed and gain gives another beam of the same pointing", () => {
    const [one, other] = [simulate(sky), simulate({ ...sky, name: "other", noiseSeed: 99, gain: 0.5 })];
    const signals = ({ truth }, gain) => truth.map(({ timeS, dm, injectedSnr }) => [timeS, dm, injectedSnr * gain]);
    expect(signals(other, 2)).toEqual(signals(one, 1));
    expect(other.interference).toEqual(one.interference);
    expect(simulate({ ...sky, noiseSeed: 99 }).beam.events).not.toEqual(one.beam.events);
  });

  test.each([
    [{ band: "x" }, /^band: must be one of lband/],
    [{ durationS: Number.NaN }, /^duration_s: must be a number/],
    [{ lowDm: 400 }, /^high_dm: must be at least low_dm/],
    [{ centreMhz: 100 }, /^bandwidth_mhz/],
    [{ pulses: [{ ...PULSE, widthMs: 0 }] }, /^pulses\[0\]\.width_ms/],
    [{ interference: [{ kind: "ufo", timeS: 0, durationS: 1, snr: 1 }] }, /^interference\[0\]\.kind/],
    [
      { plan: [0, 5].map((lowDm) => ({ lowDm, step: 1, trials: 10, downsample: 1 })) },
      /^plan\[1\]\.low_dm: must be above 9/,
    ],
    [{ plan: [{ lowDm: 0, step: 1, trials: 4e9, downsample: 1 }] }, /DM trials, and the limit/],
    [{ band: "palfa", durationS: 1e5 }, /samples over all trials/],
    [{ band: "lofar", plan: [{ lowDm: 1e5, step: 1, trials: 1, downsample: 1 }] }, /samples in a sweep/],
    [{ interference: [{ kind: "radar", timeS: 0, durationS: 1e4, periodS: 1e-4, snr: 9 }] }, /bursts of interference/],
  ])("is refused with its cause: %j", (recipe, message) => {
    expect(() => simulate(recipe)).toThrow(message);
  });
});

describe("the mix", () => {
  test("holds only valid recipes, of every sort", () => {
    const setups = Array.from({ length: 1000 }, (_, index) => setUp(drawRecipe(1, index)));
    const share = (has) => setups.filter(has).length / setups.length;
    expect(share(({ centreMhz }) => centreMhz < 250)).toBeGreaterThan(0.05);
    expect(share(({ centreMhz }) => centreMhz > 2000)).toBeGreaterThan(0.05);
    expect(share(({ passes }) => passes.length === 1 && passes[0].dms.length === 1)).toBeGreaterThan(0.005);
    expect(share(({ bursts, interferers }) => bursts + interferers === 0)).toBeGreaterThan(0.03);
  });

  test("gives sorted events, and truth whose peaks lie within its tolerances", () => {
    const beams = [1, 2, 3, 4].map((index) => simulateBeam(core, drawRecipe(2, index)));
    for (const rows of beams.map(rowsOf)) {
      expect(
        rows.every(
          (row, i) =>
            i === 0 || row.dm > rows[i - 1].dm || (row.dm === rows[i - 1].dm && row.timeS >= rows[i - 1].timeS),
        ),
      ).toBe(true);
      expect(rows.every(({ snr }) => snr >= 5 && snr < 1e6)).toBe(true);
    }
    const seen = beams.flatMap(({ truth }) => truth).filter(({ snr }) => snr > 0);
    expect(seen.length).toBeGreaterThan(30);
    expect(
      seen.filter((p) => Math.abs(p.peakDm - p.dm) > p.dmTol || Math.abs(p.peakTimeS - p.timeS) > p.timeTolS),
    ).toEqual([]);
  });
});
