import { type Core, createCore, OutOfMemoryError } from "../../wasm-core/src/core.ts";
import { type ErrorCode, PulsiftError } from "../domain/error.ts";
import type { CallContext } from "./service.ts";

/** Work that can cross to a thread: its input and output must survive structured cloning. */
export type Task = (input: never, context: CallContext) => unknown;

/** Tasks by name, each loaded on first use. */
export type Tasks = Record<string, () => Promise<Task>>;

/** A timed step of a task. */
export interface Timing {
  name: string;
  /** The index of the step that it ran within, or -1. */
  parent: number;
  /** Since the Unix epoch. */
  startMs: number;
  durationMs: number;
  counts: Record<string, number>;
}

export interface Order {
  task: string;
  input: unknown;
  /** Shared between threads; non-zero once the caller has given up. */
  cancelled: Int32Array;
}

export type Outcome = { timings: Timing[] } & ({ output: unknown } | { code: ErrorCode; message: string });

/** Makes the function that carries out orders on this thread. Orders that wait on the network may overlap. */
export function createExecutor(tasks: Tasks): (order: Order) => Promise<Outcome> {
  // A job on the core never waits, so the core always works for the order that last entered it.
  let current: Steps;
  const core = createCore({ checkpoint: () => current.checkpoint(), timed: (name, job) => current.timed(name, job) });

  return async ({ task: name, input, cancelled }) => {
    const timings: Timing[] = [];
    const steps = createSteps(cancelled, timings);
    const run: Core["run"] = (module, job, kernels) => {
      current = steps;
      return core.run(module, job, kernels);
    };
    try {
      steps.checkpoint();
      const task = await tasks[name]!();
      return { output: await task(input as never, { ...steps, core: { run } }), timings };
    } catch (cause) {
      const { code, message } = PulsiftError.from(cause);
      return { code: cause instanceof OutOfMemoryError ? "resource_exhausted" : code, message, timings };
    }
  };
}

type Steps = Omit<CallContext, "core">;

function createSteps(cancelled: Int32Array, timings: Timing[]): Steps {
  let parent = -1;
  const checkpoint = () => {
    if (Atomics.load(cancelled, 0) !== 0) throw new PulsiftError("canceled", "the call was cancelled");
  };
  const timed: Steps["timed"] = (name, step) => {
    checkpoint();
    const start = performance.now();
    const timing: Timing = { name, parent, startMs: performance.timeOrigin + start, durationMs: 0, counts: {} };
    const end = () => {
      timing.durationMs = performance.now() - start;
      parent = timing.parent;
    };
    parent = timings.push(timing) - 1;
    try {
      const result = step(timing.counts);
      if (result instanceof Promise) return result.finally(end) as typeof result;
      end();
      return result;
    } catch (error) {
      end();
      throw error;
    }
  };
  return { checkpoint, timed };
}
