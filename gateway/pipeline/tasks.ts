import type { Tasks } from "../../services/runtime/task.ts";

/** All that the pool can run. */
export const TASKS = {
  callService: async () => (await import("./services.ts")).callService,
  siftBeam: async () => (await import("./stages.ts")).siftBeam,
} satisfies Tasks;
