import { describe, expect, test } from "vitest";
import { NO_PULSE } from "../../../services/domain/candidates.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { sources } from "../../../services/sources/service.ts";
import { acceptedRows, context, findingsFor, noise, requestFor, someTurns, train } from "../../support/findings.ts";

const withReason = ({ candidates }, reason) =>
  [...candidates.reason.keys()].filter((row) => candidates.reason[row] === reason);
const isOneOf = (pulses, timeS) => pulses.some((pulse) => pulse.timeS === timeS);

describe("claims", () => {
  test("a periodic source claims its faint and its rejected pulses, and little else", () => {
    const random = createRandom(1);
    let [claims, wrong] = [0, 0];
    for (let run = 0; run < 20; run++) {
      const turns = someTurns(random, 34, 150);
      const weak = [
        ...train(random, turns.slice(20, 30), 1.3, 100, { snr: 5.3 }),
        ...train(random, turns.slice(30), 1.3, 100, { snr: 8, score: 0.3 }),
      ];
      const found = findingsFor([
        ...train(random, turns.slice(0, 20), 1.3, 100),
        ...weak,
        ...noise(random, 4000, 195, 300),
      ]);
      const claimed = withReason(found, "source_phase");
      expect(found.sources).toMatchObject([{ pulses: 20 + claimed.length, claimed: claimed.length }]);
      claims += claimed.length;
      wrong += claimed.filter((row) => !isOneOf(weak, found.candidates.timeS[row])).length;
    }
    expect(claims - wrong).toBeGreaterThan(0.9 * 20 * 14);
    expect(wrong / claims).toBeLessThan(0.1);
  });

  test("a claimed group takes its place in time, in every column, and a turn has one pulse", () => {
    const random = createRandom(2);
    const faint = train(random, [0, 5, 5, 6, 7, 40], 1, 100, { snr: 5.3 });
    const { candidates } = findingsFor([...train(random, [1, 2, 3, 4, 7, 9, 12, 13, 18], 1, 100), ...faint]);
    expect([...candidates.timeS].map(Math.floor)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 18, 40]);
    expect([...candidates.pulse]).toEqual([NO_PULSE, 0, 1, 2, 3, NO_PULSE, NO_PULSE, 4, 5, 6, 7, 8, NO_PULSE]);
    expect(candidates.features.columns[0].numbers).toEqual(
      candidates.timeS.map((timeS, row) => (candidates.pulse[row] === NO_PULSE ? Number.NaN : timeS)),
    );
    expect(new Set(candidates.source).size).toBe(1);
    expect(new Set(candidates.id).size).toBe(13);
  });

  test("a repeater claims by DM what stands out from the DMs beside it", () => {
    const random = createRandom(3);
    const bursts = (count, rest) => Array.from({ length: count }, () => ({ timeS: 100 * random(), dm: 200, ...rest }));
    const claims = Array.from({ length: 20 }).flatMap(() => {
      const weak = bursts(6, { snr: 6.3, score: 0.4, events: 12 });
      const found = findingsFor([...bursts(10, {}), ...weak, ...noise(random, 1000, 100, 400)]);
      return withReason(found, "source_dm").map((row) => isOneOf(weak, found.candidates.timeS[row]));
    });
    expect(claims.filter((right) => right).length).toBeGreaterThan(0.9 * 20 * 6);
    expect(claims.filter((right) => !right).length / claims.length).toBeLessThan(0.05);
  });

  test("a one-off burst stays as it was, is a source, and vouches for nothing", () => {
    const request = requestFor([{ timeS: 5, dm: 700, score: 0.51 }, ...noise(createRandom(4), 3000, 100, 1000)]);
    const found = sources.findSources(request, context);
    expect(found.candidates.accepted).toEqual(request.candidates.accepted);
    expect(found.candidates.score).toEqual(request.candidates.score);
    expect(found.sources).toMatchObject([{ name: "b_DM700.0", dm: 700, pulses: 1, maxSnr: 10, periodS: undefined }]);
  });

  test("a radar of which a few pulses pass is no source", () => {
    const random = createRandom(5);
    const turns = someTurns(random, 40, 40);
    const found = findingsFor([
      ...train(random, turns.slice(0, 9), 2.5, 30, { score: 0.55 }),
      ...train(random, turns.slice(9), 2.5, 30, { score: 0.1 }),
    ]);
    expect(found.sources).toEqual([]);
    expect(withReason(found, "periodic_interference")).toHaveLength(9);
  });
});

describe("a follow-up", () => {
  const random = createRandom(6);
  const background = noise(random, 2000, 200, 300);
  const faint = train(random, someTurns(random, 15, 150), 1.31234, 100, { snr: 5.45, events: 6 });
  const settings = { dm: 100, periodS: 1.3123, periodErrorS: 5e-5 };

  test("finds a source none of whose pulses is accepted alone", () => {
    expect(findingsFor([...faint, ...background]).sources).toEqual([]);
    const [source] = findingsFor([...faint, ...background], { settings }).sources;
    expect(source.periodS).toBeCloseTo(1.31234, 4);
    expect(source.claimed).toBeGreaterThanOrEqual(12);
  });

  test("finds nothing where the source is not", () => {
    expect(acceptedRows(findingsFor(background, { settings }))).toEqual([]);
  });

  test("measures the period where the one given is wrong", () => {
    const pulses = train(random, someTurns(random, 15, 150), 0.77, 100);
    expect(findingsFor(pulses, { settings }).sources).toMatchObject([{ periodS: expect.closeTo(0.77, 4) }]);
  });
});

describe("the reject list", () => {
  const random = createRandom(7);
  const pulsar = train(random, [...Array(20).keys()], 1, 100);
  const left = (reject, rest = {}) => acceptedRows(findingsFor(pulsar, { settings: { reject }, ...rest })).length;

  test("rejects what meets all of a rule's conditions, and no source claims it back", () => {
    expect(left([{ startTimeS: 5, stopTimeS: 10 }])).toBe(15);
    expect(left([{ startTimeS: 5, stopTimeS: 10, stopDm: 50 }])).toBe(20);
    expect(left([{ startDm: 90, beam: "other" }])).toBe(20);
    expect(left([{ startDm: 90, beam: "p" }], { observation: { pointing: "p" } })).toBe(0);
    expect(left([{ startMjd: 60000 + 15 / 86400 }], { observation: { mjd: 60000 } })).toBe(15);
    expect(() => left([{ startMjd: 60000 }])).toThrow(/MJD is unknown/);
  });

  test("rejects a period, but not a pulsar at a multiple of it", () => {
    expect(left([{ periodS: 1.0005 }])).toBe(0);
    expect(left([{ periodS: 0.02 }, { periodS: 0.5 }, { periodS: 1.01 }])).toBe(20);
  });
});

test("candidates carry absolute time and position, and those beyond the Milky Way are marked", () => {
  const pulses = [
    { timeS: 8.64, dm: 50 },
    { timeS: 86.4, dm: 550 },
  ];
  const options = {
    centreMhz: 900,
    bandwidthMhz: 200,
    observation: { mjd: 60000, raDeg: 10, decDeg: -5, milkyWayDm: 80 },
  };
  const { candidates, sources: found } = findingsFor(pulses, options);
  expect(candidates).toMatchObject({
    mjdFrame: "topocentric",
    referenceMhz: 1000,
    raDeg: 10,
    beyondMilkyWay: [false, true],
  });
  expect([...candidates.mjd]).toEqual([60000.0001, 60000.001]);
  expect(found.map((source) => source.beyondMilkyWay)).toEqual([false, true]);

  // The epoch of the trial at DM 550 lies 500 x 4.148808 ms before that of the trial at DM 50.
  const bary = findingsFor(pulses, {
    ...options,
    observation: { mjd: 60000, barycentric: true, mjdDm: 50 },
  }).candidates;
  expect([...bary.mjd].map((mjd) => (mjd - 60000) * 86400)).toEqual([
    expect.closeTo(8.64, 5),
    expect.closeTo(86.4 - 2.074404, 5),
  ]);
  expect(bary.referenceMhz).toBe(Number.POSITIVE_INFINITY);
});

test.each([
  [(request) => request.candidates.reason.pop(), /candidates.reason: has 1 values/],
  [(request) => request.candidates.timeS.reverse(), /time_s: row 1 is out of order/],
  [(request) => request.candidates.dm.fill(Number.NaN), /candidates.dm: row 0 is not finite/],
  [(request) => Object.assign(request.observation, { decDeg: 91 }), /observation.dec_deg: must be from -90 to 90/],
  [(request) => Object.assign(request.settings, { periodS: 1 }), /give the DM too/],
  [(request) => request.settings.reject.push({ beam: "b" }), /reject\[0\]: gives no time/],
  [(request) => request.settings.catalog.name.push("J0"), /catalog.ra_deg: has 0 values/],
])("refuses a request that is spoilt by %s", (spoil, message) => {
  const request = requestFor([
    { timeS: 1, dm: 5 },
    { timeS: 2, dm: 5 },
  ]);
  spoil(request);
  expect(() => sources.findSources(request, context)).toThrow(message);
});

test("a bright pulsar is not taken for interference because its fragments are rejected", () => {
  const random = createRandom(8);
  const turns = [...Array(8).keys()];
  const fragments = [0, 1, 2].flatMap(() => train(random, turns, 2.5, 30, { snr: 12, score: 0.01 }));
  const found = findingsFor([...train(random, turns, 2.5, 30, { snr: 60 }), ...fragments]);
  expect(found.sources).toMatchObject([{ pulses: 8, periodS: expect.closeTo(2.5, 3) }]);
});

test("claims can be turned off", () => {
  const random = createRandom(9);
  const pulses = [...train(random, [...Array(10).keys()], 1, 30), ...train(random, [12], 1, 30, { snr: 5.3 })];
  const counts = [true, false].map((claims) => acceptedRows(findingsFor(pulses, { settings: { claims } })).length);
  expect(counts).toEqual([11, 10]);
});

test("a repeater is one source, although its bursts peak at DMs a per cent apart", () => {
  const bursts = [557, 560, 562, 566, 620].map((dm, at) => ({
    timeS: 10 * Math.sqrt(at),
    dm,
    widthMs: 1,
    snr: 30 - at,
  }));
  expect(findingsFor(bursts).sources.map(({ pulses }) => pulses)).toEqual([4, 1]);
});
