import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadLearner } from "../../../../services/classification/learners.ts";
import { PulsiftError } from "../../../../services/domain/error.ts";
import { createCore } from "../../../../wasm-core/src/core.ts";
import { clouds, fit, setOf, sharesOf, verdictsOf } from "../../../support/training-sets.ts";

const CASES = [
  ["j48"],
  ["part"],
  ["jrip"],
  ["smo"],
  ["smo", { gamma: 2 }],
  ["smo", { degree: 3 }],
  ["mlp", { epochs: 30 }],
];
const namesOf = ({ features, classes }) => ({
  features: Array.from({ length: features }, (_, i) => `f${i}`),
  classes: Array.from({ length: classes }, (_, i) => `c${i}`),
});

function expectShares(rows) {
  const isShares = (row) => row.every((share) => share >= 0) && Math.abs(row.reduce((a, b) => a + b) - 1) < 1e-5;
  expect(rows.filter((row) => !isShares(row))).toEqual([]);
}

describe.each(CASES.map(([name, settings = {}]) => [name, settings]))("%s %j", async (name, settings) => {
  const learner = await loadLearner(name);
  const shape = { features: 5, classes: 4 };
  const { points, labels } = clouds({ rows: 1501, seed: 3, spread: 2.5, ...shape });
  const set = setOf(points.slice(0, 1000), labels.slice(0, 1000), shape.classes);

  test("tells four classes apart in rows that it has not seen", () => {
    const verdicts = verdictsOf(learner, fit(learner, set, settings), points.slice(1000), shape.classes);
    expect(verdicts.filter((label, row) => label === labels[1000 + row]).length / 501).toBeGreaterThan(0.92);
  });

  test("depends on nothing that the core did before", () => {
    const fresh = fit(learner, set, settings, { core: createCore() });
    fit(learner, setOf(points, labels.toReversed(), 5), settings);
    expect(fit(learner, set, settings)).toEqual(fresh);
  });

  test("never names a class that has no row", () => {
    const gapped = { ...set, labels: set.labels.map((label) => 2 * label + 1), classes: 9 };
    const verdicts = verdictsOf(learner, fit(learner, gapped, settings), points, 9);
    expect(new Set(verdicts)).toEqual(new Set([1, 3, 5, 7]));
  });

  test("can be cancelled late in training", () => {
    let [calls, allowed] = [0, Infinity];
    const checkpoint = () => {
      if (++calls > allowed) throw new Error("cancelled");
    };
    const core = createCore({ checkpoint });
    const whole = fit(learner, set, settings, { core });
    [calls, allowed] = [0, calls - 1];
    // Sorting or scaling alone makes at most three calls for each feature.
    expect(allowed).toBeGreaterThan(3 * shape.features + 2);
    expect(() => fit(learner, set, settings, { core })).toThrow("cancelled");
    allowed = Infinity;
    expect(fit(learner, set, settings, { core })).toEqual(whole);
  });

  test("gives a valid model and probabilities for any table", () => {
    const value = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.float({ noNaN: true, noDefaultInfinity: true }));
    const point = fc.tuple(value, value, fc.constant(7));
    const table = fc.array(fc.tuple(point, fc.nat(2)), { minLength: 1, maxLength: 80, size: "max" });
    const property = fc.property(table, point, (rows, unseen) => {
      const [points, labels] = [rows.map((row) => row[0]), rows.map((row) => row[1])];
      const model = learner.validate(fit(learner, setOf(points, labels, 3), settings), { features: 3, classes: 3 });
      expectShares(sharesOf(learner, model, [...points, unseen], 3));
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test("refuses a damaged model, or still gives probabilities", () => {
    const model = fit(learner, set, settings);
    const value = fc.oneof(fc.integer({ min: -2, max: 12 }), fc.integer(), fc.float());
    let refused = 0;
    const property = fc.property(
      fc.constantFrom(...Object.keys(model)),
      fc.nat(),
      value,
      fc.nat(5),
      (key, place, to, how) => {
        const array = model[key];
        const damaged = {
          ...model,
          [key]: how ? array.with(place % array.length, to) : array.slice(0, place % array.length),
        };
        try {
          learner.validate(damaged, shape);
        } catch (error) {
          expect(error).toBeInstanceOf(PulsiftError);
          refused++;
          return;
        }
        expectShares(sharesOf(learner, damaged, points.slice(0, 50), shape.classes));
        expect(learner.describe(damaged, namesOf(shape))).not.toContain("undefined");
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
    expect(refused).toBeGreaterThan(20);
  });
});
