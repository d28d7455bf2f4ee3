import type Tinypool from "tinypool";
import { PulsiftError } from "../domain/error.ts";
import { createExecutor, type Order, type Outcome, type Tasks, type Timing } from "./task.ts";

export interface RunOptions {
  signal?: AbortSignal;
  /** Receives the task's timed steps, also when it fails. */
  onTimings?(timings: Timing[]): void;
}

type Loaded<T extends Tasks, Name extends keyof T> = Awaited<ReturnType<T[Name]>>;

export interface Pool<T extends Tasks> {
  /** How many tasks run at once. */
  readonly size: number;
  run<Name extends keyof T & string>(
    task: Name,
    input: Parameters<Loaded<T, Name>>[0],
    options?: RunOptions,
  ): Promise<Awaited<ReturnType<Loaded<T, Name>>>>;
  close(): Promise<void>;
}

export interface PoolSettings<T extends Tasks> {
  tasks: T;
  /** A module whose default export is `createExecutor(tasks)`. */
  workerFile: string;
  /** Threads to start as they are needed. With none, tasks run one by one on the caller's thread. */
  workers: number;
}

export function createPool<T extends Tasks>({ tasks, workerFile, workers }: PoolSettings<T>): Pool<T> {
  const execute = createExecutor(tasks);
  let inline: Promise<unknown> = Promise.resolve();
  let threads: Promise<Tinypool> | undefined;

  async function dispatch(order: Order): Promise<Outcome> {
    if (workers === 0) {
      const outcome = inline.then(() => execute(order));
      inline = outcome.then(() => {});
      return outcome;
    }
    threads ??= import("tinypool").then(
      ({ Tinypool }) => new Tinypool({ filename: workerFile, minThreads: workers, maxThreads: workers }),
    );
    return (await threads).run(order);
  }

  return {
    size: Math.max(1, workers),
    async run(task, input, { signal, onTimings } = {}) {
      const cancelled = new Int32Array(new SharedArrayBuffer(4));
      const cancel = () => Atomics.store(cancelled, 0, 1);
      if (signal?.aborted) cancel();
      signal?.addEventListener("abort", cancel);
      const outcome = await dispatch({ task, input, cancelled }).finally(() =>
        signal?.removeEventListener("abort", cancel),
      );
      onTimings?.(outcome.timings);
      if ("code" in outcome) throw new PulsiftError(outcome.code, outcome.message);
      return outcome.output as never;
    },
    close: async () => (await threads)?.destroy(),
  };
}
