import fc from "fast-check";
import { expect, test } from "vitest";
import { createCore } from "../../../wasm-core/src/core.ts";
import { absorbWings, climbPeaks, dbscan, joinClusters } from "../../../wasm-core/src/pulses/grouping.ts";
import { collectGroups, readMembers } from "../../../wasm-core/src/pulses/groups.ts";
import { setPlan, setSweep, withBeam } from "../../../wasm-core/src/pulses/loaded-beam.ts";
import { crowdedRows, eventsOf, rowsOf, SAMPLE_S } from "../../support/events.ts";

const core = createCore();
const SEEDED = { seed: 7, numRuns: 100 };
const SWEEP = 1.37 * SAMPLE_S;
const PLAN = Float32Array.from({ length: 30 }, (_, dm) => dm);

function withRows(rows, job) {
  return withBeam(core, "test", eventsOf(rows), (beam) => {
    setPlan(beam, PLAN);
    setSweep(beam, SWEEP);
    const sorted = rowsOf(beam.events).map((row, index) => ({ ...row, index, widthS: row.downfact * SAMPLE_S }));
    const rootsOf = (grouping) => {
      const groups = collectGroups(beam, grouping, 0);
      const members = readMembers(beam, groups);
      const roots = sorted.map(() => -1);
      groups.peak.forEach((peak, group) => {
        for (const event of members.subarray(groups.start[group], groups.start[group + 1])) roots[event] = peak;
      });
      return roots;
    };
    job(beam, sorted, rootsOf);
  });
}

const byBrightness = (a, b) => b.snr - a.snr || a.index - b.index;
const brightest = (rows) => rows.toSorted(byBrightness)[0];

/** Each row's brightest relative, by repeated relabelling. */
function components(rows, edges) {
  const root = [...rows];
  for (let changed = true; changed; ) {
    changed = false;
    for (const [a, b] of edges.filter(([a, b]) => root[a.index] !== root[b.index])) {
      root[a.index] = root[b.index] = brightest([root[a.index], root[b.index]]);
      changed = true;
    }
  }
  return root.map(({ index }) => index);
}

test("tidying sorts, and drops what is unusable or repeated", () => {
  const row = fc.record({
    dm: fc.integer({ min: -2, max: 5 }),
    snr: fc.constantFrom(5, 6, 7.5, 0, -3, Number.NaN, Number.POSITIVE_INFINITY),
    sample: fc.nat(40),
    downfact: fc.constantFrom(1, 2),
  });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 400, size: "max" }), (rows) => {
      const usable = rowsOf(eventsOf(rows)).filter(({ snr }) => snr > 0 && Number.isFinite(snr));
      const expected = usable
        .sort((a, b) => a.dm - b.dm || a.sample - b.sample || b.snr - a.snr || a.downfact - b.downfact)
        .filter(({ dm, sample }, i, all) => dm !== all[i - 1]?.dm || sample !== all[i - 1].sample);
      withBeam(core, "test", eventsOf(rows), ({ events, unusable, repeated }) => {
        expect(rowsOf(events)).toEqual(expected);
        expect([unusable, repeated]).toEqual([rows.length - usable.length, usable.length - expected.length]);
      });
    }),
    SEEDED,
  );
});

function naiveLinks(rows) {
  const touches = (a, b) => {
    const sweepS = SWEEP * (b.dm - a.dm);
    const similar = a.widthS <= 3.5 * b.widthS && b.widthS <= 3.5 * a.widthS;
    return similar && Math.abs(b.timeS - a.timeS + 0.45 * sweepS) <= (a.widthS + b.widthS) / 2 + 0.55 * sweepS;
  };
  const reached = rows.map((a) => {
    const above = Array.from({ length: 10 }, (_, i) => i + 1).flatMap((step) => {
      const trial = rows.filter(({ dm }) => dm === a.dm + step);
      const earlier = trial.filter(({ timeS }) => timeS < a.timeS - 0.45 * SWEEP * step).length;
      return trial.slice(Math.max(0, earlier - 2), earlier + 2).filter((b) => touches(a, b));
    });
    return above.filter((b) => b.dm === above[0].dm);
  });
  // On a tie the first one met wins, which is the one from the lowest trial and the earliest time.
  const ahead = rows.map((a) => [a, brightest(reached[a.index])]);
  const behind = rows.map((b) => [b, brightest(rows.filter((a) => reached[a.index].includes(b)))]);
  return [...ahead, ...behind].filter(([, other]) => other);
}

test("clusters are the components of the links, and each peak is the brightest of a part of one", () => {
  fc.assert(
    fc.property(crowdedRows(30, 200), (given) =>
      withRows(given, (beam, rows, rootsOf) => {
        const { peaks, clusters } = climbPeaks(beam);
        const clusterOf = components(rows, naiveLinks(rows));
        expect(rootsOf(clusters)).toEqual(clusterOf);
        const peakOf = rootsOf(peaks);
        expect(peakOf.map((peak) => clusterOf[peak])).toEqual(clusterOf);
        expect(peakOf.map((peak) => brightest(rows.filter((_, i) => peakOf[i] === peak)).index)).toEqual(peakOf);
      }),
    ),
    SEEDED,
  );
});

test.each([
  { dip: 1, downfact: 20, peaks: 1 },
  { dip: 2.5, downfact: 20, peaks: 2 },
  { dip: 2.5, downfact: 2, peaks: 1 },
  { dip: 5, downfact: 2, peaks: 2 },
])("a dip of $dip with a boxcar of $downfact leaves $peaks peaks", ({ dip, downfact, peaks }) => {
  const snrs = [6, 9, 14, 12, 12 - dip, 11.5, 12, 9, 6];
  withRows(
    snrs.map((snr, dm) => ({ dm, snr, sample: 1000, downfact })),
    (beam, _, rootsOf) => expect(new Set(rootsOf(climbPeaks(beam).peaks)).size).toBe(peaks),
  );
});

test("each surviving peak takes in the fainter ones in its bow tie and under its curve", () => {
  const isWing = (peak, other) => {
    const smearS = SWEEP * (other.dm - peak.dm);
    const outsideS = Math.abs(other.timeS - peak.timeS + smearS / 2) - Math.abs(smearS) / 2;
    const smearedS = Math.hypot(peak.widthS, smearS);
    const match = Math.min(other.widthS, smearedS) / Math.max(other.widthS, smearedS);
    const expectedSnr = peak.snr * Math.sqrt((peak.widthS / smearedS) * match);
    return outsideS <= (peak.widthS + other.widthS) / 2 + 1e-9 && other.snr <= 1.3 * expectedSnr + 3;
  };
  let absorbed = 0;
  const untied = crowdedRows(30, 200).map((rows) => rows.map((row, i) => ({ ...row, snr: row.snr + i / 1024 })));
  fc.assert(
    fc.property(untied, (given) =>
      withRows(given, (beam, rows, rootsOf) => {
        const { peaks } = climbPeaks(beam);
        const before = rootsOf(peaks);
        const tops = rows.filter(({ index }) => before[index] === index).sort(byBrightness);
        const owner = new Map();
        for (const top of tops) {
          owner.set(top.index, tops.find((peak) => owner.get(peak.index) === peak && isWing(peak, top)) ?? top);
          if (owner.get(top.index) !== top) absorbed++;
        }
        absorbWings(beam, peaks);
        expect(rootsOf(peaks)).toEqual(before.map((top) => owner.get(top).index));
      }),
    ),
    SEEDED,
  );
  expect(absorbed).toBeGreaterThan(100);
});

test("DBSCAN agrees with its definition, and never crosses a change of sample time", () => {
  fc.assert(
    fc.property(crowdedRows(), fc.integer({ min: 2, max: 6 }), (given, minPoints) =>
      withRows(
        given.map((row) => (row.dm < 15 ? row : { ...row, sampleS: 2 * SAMPLE_S })),
        (beam, rows, rootsOf) => {
          const near = (a) =>
            rows.filter((b) => a.dm < 15 === b.dm < 15 && (a.dm - b.dm) ** 2 + (a.sample - b.sample) ** 2 <= 36);
          const cores = new Set(rows.filter((row) => near(row).length >= minPoints));
          const edges = rows.flatMap((a) =>
            near(a)
              .filter((b) => cores.has(b))
              .slice(0, cores.has(a) ? undefined : 1)
              .map((b) => [a, b]),
          );
          const clustered = new Set(edges.map(([a]) => a.index));
          const expected = components(rows, edges).map((root, i) => (clustered.has(i) ? root : -1));
          expect(rootsOf(dbscan(beam, 6, minPoints))).toEqual(expected);
        },
      ),
    ),
    SEEDED,
  );
});

test("an event joins the shortest of the ranges that hold it", () => {
  const range = fc.record({ dm: fc.nat(29), dms: fc.nat(15), sample: fc.nat(60), samples: fc.nat(30) });
  fc.assert(
    fc.property(crowdedRows(), fc.uniqueArray(range, { selector: (r) => r.samples }), (given, ranges) =>
      withRows(given, (beam, rows, rootsOf) => {
        const holds = (r, { dm, sample }) =>
          dm >= r.dm && dm <= r.dm + r.dms && sample >= 1000 + r.sample && sample <= 1000 + r.sample + r.samples;
        const home = rows.map((row) => ranges.toSorted((a, b) => a.samples - b.samples).find((r) => holds(r, row)));
        const clusters = joinClusters(beam, {
          startDm: Float32Array.from(ranges, (r) => r.dm),
          stopDm: Float32Array.from(ranges, (r) => r.dm + r.dms),
          startTimeS: Float64Array.from(ranges, (r) => (1000 + r.sample) * SAMPLE_S),
          stopTimeS: Float64Array.from(ranges, (r) => (1000 + r.sample + r.samples) * SAMPLE_S),
        });
        expect(rootsOf(clusters)).toEqual(
          home.map((r) => (r ? brightest(rows.filter((_, i) => home[i] === r)).index : -1)),
        );
      }),
    ),
    SEEDED,
  );
});
