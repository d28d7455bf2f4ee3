import { describe, expect, test } from "vitest";
import { createRandom } from "../../../services/domain/random.ts";
import { sources } from "../../../services/sources/service.ts";
import { context, findingsFor, someTurns, train } from "../../support/findings.ts";

describe("the beams of a pointing", () => {
  /** One pulse with these S/Ns, 0 for none, in `count` beams. Returns each beam's reason. */
  function compare(snrs, count = 13, vary = (_) => ({}), observe = (_) => ({})) {
    const beams = Array.from({ length: count }, (_, at) =>
      findingsFor(snrs[at] ? [{ timeS: 5, dm: 300, snr: snrs[at], ...vary(at) }] : [], {
        beam: `b${at}`,
        observation: observe(at),
      }),
    );
    return sources.compareBeams({ beams }, context).beams;
  }
  const reasons = (beams) => beams.flatMap(({ candidates }) => candidates.reason);

  test("reject what shows alike in many, even where only one beam accepted it", () => {
    const beams = compare([10, 9, 8, 7], 13, (at) => ({ score: at === 0 ? 0.9 : 0.1 }));
    expect(reasons(beams)[0]).toBe("many_beams");
    expect(beams[0]).toMatchObject({ sources: [], candidates: { accepted: [false], source: [""] } });
    expect(reasons(compare([30, ...Array(12).fill(8)]))).toEqual(Array(13).fill("many_beams"));
  });

  test("keep once a burst that is alike in three, or far brighter in one", () => {
    const beams = compare([11, 12, 10], 13, (at) => ({ timeS: 5 + 0.002 * at, dm: 300 + at }));
    expect(reasons(beams)).toEqual(["other_beam", "model", "other_beam"]);
    expect(beams.flatMap((beam) => beam.sources)).toMatchObject([{ name: "b1_DM301.0", pulses: 1 }]);
    expect(beams.flatMap(({ candidates }) => [...candidates.source, ...candidates.beams])).toEqual(
      Array(3).fill(["b1_DM301.0", 3]).flat(),
    );
    expect(reasons(compare([200, 40, 30, 12, 11, 10, 9]))).toEqual(["model", ...Array(6).fill("other_beam")]);
  });

  test("keep apart what differs in time or in DM", () => {
    expect(reasons(compare([9, 9, 9, 9], 13, (at) => ({ timeS: 5 + 0.03 * at })))).toEqual(Array(4).fill("model"));
    expect(reasons(compare([9, 9, 9, 9], 13, (at) => ({ dm: 300 + 50 * at })))).toEqual(Array(4).fill("model"));
  });

  test("keep what is alike in beams that overlap, or in few of hundreds", () => {
    const kept = ["model", ...Array(6).fill("other_beam")];
    const snrs = [12, 11, 11, 10, 10, 9, 9];
    expect(reasons(compare(snrs, 7, undefined, (at) => ({ raDeg: 10, decDeg: at / 1000, radiusDeg: 0.01 })))).toEqual(
      kept,
    );
    expect(reasons(compare(snrs, 400))).toEqual(kept);
  });

  test("give one name to a pulsar whose pulses are brightest now in one beam and now in the next", () => {
    const pulses = train(createRandom(1), [...Array(20).keys()], 1, 80);
    const beams = [0, 1].map((at) =>
      findingsFor(
        pulses.map((pulse, turn) => ({ ...pulse, snr: 10 + ((turn + at) % 2) })),
        { beam: `b${at}` },
      ),
    );
    const found = sources.compareBeams({ beams }, context).beams.flatMap((beam) => beam.sources);
    expect(found.map(({ name, pulses }) => [name, pulses])).toEqual(Array(2).fill([found[0].name, 10]));
  });
});

test("a source seen on several nights gets one name", () => {
  const random = createRandom(2);
  const night = (beam, periodS, dm, raDeg, count = 15) =>
    findingsFor(train(random, someTurns(random, count, 100), periodS, dm), {
      beam,
      observation: { raDeg, decDeg: 30, radiusDeg: 0.1 },
    }).sources;
  const seen = [
    night("first", 1.5, 100, 359.95, 1),
    night("across 24 h, with a period", 1.5, 100, 0.05),
    night("Doppler-shifted", 1.5001, 100, 0),
    night("another period", 0.7, 100, 0),
    night("another DM", 1.5, 130, 0),
    night("elsewhere", 1.5, 100, 1),
    night("nowhere", 1.5, 100, undefined),
  ].flat();
  const { names } = sources.linkSources({ sources: seen }, context);
  expect(names).toEqual([
    seen[0].name,
    seen[0].name,
    ...seen
      .map(({ name }) => name)
      .with(2, seen[0].name)
      .slice(2),
  ]);
});
