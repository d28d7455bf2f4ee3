import { readFileSync } from "node:fs";
import { builtFile } from "./built-file.ts";
import { type Arena, createHeap, type Heap } from "./heap.ts";

// An instance's memory never shrinks, so one that a huge job has grown is dropped.
const KEPT_BYTES = 256 * 2 ** 20;

/** Runs kernels. One core serves one thread. */
export interface Core {
  /**
   * Runs `job` on the kernels that assembly/modules/`module`.ts exports, then frees the memory that it took.
   * `name` is what the job is called in timings and traces.
   */
  run<Kernels, Result>(module: string, name: string, job: (kernels: Kernels, heap: Heap) => Result): Result;
}

export interface CoreHooks {
  /** Called by kernels as they work; throws to cancel the job. */
  checkpoint?(): void;
  /** Wraps each job. */
  timed?<Result>(name: string, job: () => Result): Result;
}

/** A job needed more than the 4 GiB that WASM can address. */
export class OutOfMemoryError extends Error {}

export function createCore({ checkpoint = () => {}, timed = (_, job) => job() }: CoreHooks = {}): Core {
  const compiled = new Map<string, WebAssembly.Module>();
  const instances = new Map<string, Arena>();
  const outOfMemory = () => {
    throw new OutOfMemoryError("the job needs more than the 4 GiB that a kernel can address. Split the input.");
  };

  function instantiate(module: string): Arena {
    const code = compiled.get(module) ?? new WebAssembly.Module(readFileSync(builtFile(`wasm/${module}.wasm`)));
    const arena = new WebAssembly.Instance(code, { host: { checkpoint, outOfMemory } }).exports as unknown as Arena;
    compiled.set(module, code);
    instances.set(module, arena);
    return arena;
  }

  return {
    run(module, name, job) {
      const arena = instances.get(module) ?? instantiate(module);
      const position = arena.mark();
      try {
        return timed(name, () => job(arena as never, createHeap(arena)));
      } catch (error) {
        // A trap or a cancellation may leave the kernels' globals half set.
        instances.delete(module);
        throw error;
      } finally {
        arena.release(position);
        if (arena.memory.buffer.byteLength > KEPT_BYTES) instances.delete(module);
      }
    },
  };
}
