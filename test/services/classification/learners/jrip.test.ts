import { expect, test } from "vitest";
import { jrip } from "../../../../services/classification/learners/jrip.ts";
import { createRandom } from "../../../../services/domain/random.ts";
import { clouds, fit, setOf, verdictsOf } from "../../../support/training-sets.ts";

const NAMES = { features: ["snr", "dm", "width"], classes: ["noise", "pulsar", "rrat"] };
const random = createRandom(5);
const points = Array.from({ length: 4001 }, () => NAMES.features.map(() => Math.floor(10 * random())));
const planted = points.map(([snr, dm, width]) => (snr > 8 && width < 3 ? 2 : Number(snr > 5 && dm > 4)));

test("finds planted rules, the rarest class first", () => {
  const lines = jrip.describe(fit(jrip, setOf(points, planted, 3)), NAMES).split("\n");
  const rows = (label) => planted.filter((other) => other === label).length;
  expect(lines).toEqual([
    `if snr > 8.5 and width <= 2.5: rrat (${rows(2)} rows)`,
    `if snr > 5.5 and dm > 4.5: pulsar (${rows(1)} rows)`,
    `otherwise: noise (${rows(0)} rows)`,
  ]);
});

test("sees through wrong labels", () => {
  const noisy = planted.map((label) => (random() < 0.1 ? Math.floor(3 * random()) : label));
  const rules = fit(jrip, setOf(points, noisy, 3));
  expect(verdictsOf(jrip, rules, points, 3)).toEqual(planted);
});

test("claims next to no rows of pure noise", () => {
  const labels = points.map(() => Number(random() < 0.3));
  const claimed = verdictsOf(jrip, fit(jrip, setOf(points, labels, 3)), points, 3).filter(Boolean);
  expect(claimed.length / points.length).toBeLessThan(0.01);
});

test("optimisation lowers the errors on unseen rows, and the seed matters", () => {
  const errors = { 0: 0, 2: 0 };
  for (let seed = 0; seed < 10; seed++) {
    const { points, labels } = clouds({ rows: 3000, features: 4, classes: 3, seed });
    const set = setOf(points.slice(0, 1000), labels.slice(0, 1000), 3);
    for (const passes of [0, 2]) {
      const verdicts = verdictsOf(jrip, fit(jrip, set, { passes }), points.slice(1000), 3);
      errors[passes] += verdicts.filter((label, row) => label !== labels[1000 + row]).length;
    }
    expect(fit(jrip, set, {}, { seed: 2 })).not.toEqual(fit(jrip, set));
  }
  expect(errors[2]).toBeLessThan(errors[0]);
});
