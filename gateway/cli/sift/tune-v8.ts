import { setFlagsFromString } from "node:v8";

const FLAGS = ["--interrupt-budget=2000000", "--heap-growing-percent=600", "--no-parallel-scavenge"];

/**
 * A survey's work is in the kernels, yet by default V8 spends a quarter as much again on optimising the code around
 * them, and on collecting its small heap whenever a few beams' columns have come and gone.
 * Call it once all has been loaded, on every thread: new flags void the bytecode of what is loaded after them.
 */
export function tuneV8(): void {
  // Later versions name these otherwise, and warn of a flag that they do not know.
  if (process.versions.v8.startsWith("11.3.")) for (const flag of FLAGS) setFlagsFromString(flag);
}
