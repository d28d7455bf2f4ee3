import type Tinypool from "tinypool";
import { PulsiftError } from "../domain/error.ts";
import { abortError } from "./abort.ts";
import { createExecutor, type Order, type Outcome, type Tasks, type Timing } from "./task.ts";
import { observeTimings } from "./telemetry/observe.ts";

export interface RunOptions {
  signal?: AbortSignal;
  /** Memory of the input that moves to the thread uncopied, and is empty here afterwards. */
  handOver?: ArrayBuffer[];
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
  /** More than one suits tasks that mostly wait for the network. */
  tasksPerWorker?: number;
}

export function createPool<T extends Tasks>({
  tasks,
  workerFile,
  workers,
  tasksPerWorker = 1,
}: PoolSettings<T>): Pool<T> {
  const execute = createExecutor(tasks);
  let inline: Promise<unknown> = Promise.resolve();
  let threads: Promise<Tinypool> | undefined;

  async function dispatch(order: Order, transferList?: ArrayBuffer[]): Promise<Outcome> {
    if (workers === 0) {
      const outcome = inline.then(() => execute(order));
      inline = outcome.then(() => {});
      return outcome;
    }
    threads ??= import("tinypool").then(
      ({ Tinypool }) =>
        new Tinypool({
          filename: workerFile,
          minThreads: workers,
          maxThreads: workers,
          concurrentTasksPerWorker: tasksPerWorker,
          // A thread that sleeps in Atomics.wait neither tends its connections nor collects its garbage.
          useAtomics: false,
          // The flags of the program that uses the library, such as its loaders, are not meant for our threads.
          execArgv: [],
        }),
    );
    return (await threads).run(order, { transferList } as never);
  }

  return {
    size: Math.max(1, workers),
    async run(task, input, { signal, handOver, onTimings } = {}) {
      const cancelled = new Int32Array(new SharedArrayBuffer(4));
      const cancel = () => Atomics.store(cancelled, 0, 1);
      if (signal?.aborted) cancel();
      signal?.addEventListener("abort", cancel);
      const outcome = await dispatch({ task, input, cancelled }, handOver).finally(() =>
        signal?.removeEventListener("abort", cancel),
      );
      onTimings?.(outcome.timings);
      await observeTimings(outcome.timings);
      if ("code" in outcome && outcome.code === "canceled" && signal?.aborted) throw abortError(signal);
      if ("code" in outcome) throw new PulsiftError(outcome.code, outcome.message);
      return outcome.output as never;
    },
    close: async () => (await threads)?.destroy(),
  };
}
