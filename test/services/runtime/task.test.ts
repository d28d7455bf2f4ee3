import { expect, test } from "vitest";
import { callService } from "../../../gateway/pipeline/services.ts";
import { createExecutor } from "../../../services/runtime/task.ts";
import { toyBeam } from "../../support/toy-beam.ts";

const OUT_OF_BOUNDS = Array(24).fill(0x7fff0000);

test("a WASM trap fails its own call and spoils no other", async () => {
  const trap = (_, { core }) =>
    core.run("pulses", "trap", ({ memory, mark, release, take, ...kernels }) => {
      for (const kernel of Object.values(kernels)) if (kernel.length > 2) kernel(...OUT_OF_BOUNDS.fill(64, 1, 2));
    });
  const execute = createExecutor({ trap: async () => trap, callService: async () => callService });
  const run = (task, input) => execute({ task, input, cancelled: new Int32Array(1) });
  const call = {
    service: "identification",
    method: "identify",
    request: { beam: toyBeam(1000), settings: { method: "" } },
  };

  const { output } = await run("callService", call);
  expect(output.pulses.peak.length).toBeGreaterThan(0);
  expect(await run("trap")).toMatchObject({ code: "internal", message: expect.stringMatching(/out of bounds/) });
  expect((await run("callService", call)).output).toEqual(output);
});

test("orders that overlap keep their own timings and cancellation", async () => {
  const wait = async ({ name, until }, { timed }) => {
    await until;
    return timed(name, () => name);
  };
  const execute = createExecutor({ wait: async () => wait });
  const until = new Promise((resolve) => setTimeout(resolve));
  const flags = [new Int32Array(1), new Int32Array(1)];
  const outcomes = flags.map((cancelled, i) => execute({ task: "wait", input: { name: `n${i}`, until }, cancelled }));
  flags[1][0] = 1;
  expect(await Promise.all(outcomes)).toMatchObject([
    { output: "n0", timings: [{ name: "n0" }] },
    { code: "canceled" },
  ]);
});
