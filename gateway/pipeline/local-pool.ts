import { createPool, type Pool } from "../../services/runtime/pool.ts";
import { builtFile } from "../../wasm-core/src/built-file.ts";
import type { Call } from "./services.ts";
import { TASKS } from "./tasks.ts";

export type LocalPool = Pool<typeof TASKS>;

/** A pool of `workers` threads. With none, tasks run on the caller's thread, which suits small inputs. */
export function createLocalPool(workers: number, tasksPerWorker?: number): LocalPool {
  return createPool({
    tasks: TASKS,
    workers,
    tasksPerWorker,
    workerFile: builtFile("worker.js"),
  });
}

/** Calls services on a pool. */
export function callOnPool(pool: LocalPool): Call {
  return (service, method, request, options) => pool.run("callService", { service, method, request }, options) as never;
}
