import { expect, test } from "vitest";
import { inferPlan as infer } from "../../../services/identification/infer-plan.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { withBeam } from "../../../wasm-core/src/pulses/loaded-beam.ts";
import { eventsOf } from "../../support/events.ts";

function inferPlan(seenDms, knownDms) {
  const events = eventsOf(Array.from(seenDms, (dm) => ({ dm, snr: 5, sample: 9, downfact: 1 })));
  return withBeam(createCore(), "test", events, (beam) => infer(beam, knownDms));
}

const NONE = new Float32Array(0);
const steps = (start, step, count) => Array.from({ length: count }, (_, i) => start + i * step);
const PLAN = Float32Array.from([...steps(0, 0.25, 80), ...steps(20, 0.5, 60), ...steps(50, 2, 40)]);

test("a whole plan stays as it is, also where its step changes", () => {
  expect(inferPlan(PLAN, NONE)).toEqual(PLAN);
});

test("trials that had no event are filled in", () => {
  const missing = new Set([3, 4, 7, 30, 31, 32, 33, 100, 160, 161]);
  expect(
    inferPlan(
      PLAN.filter((_, i) => !missing.has(i)),
      NONE,
    ),
  ).toEqual(PLAN);
});

test("known trials join those seen, in any order", () => {
  expect([...inferPlan(Float32Array.of(2), Float32Array.of(3, 1, 2))]).toEqual([1, 2, 3]);
});

test("a check at DM 0 is not joined to a follow-up range", () => {
  const dms = Float32Array.from([0, ...steps(200, 0.5, 11)]);
  expect(inferPlan(dms, NONE)).toEqual(dms);
});
