import { setFlagsFromString } from "node:v8";

/**
 * A survey's work is in the kernels, yet by default V8 spends a quarter as much again on optimising the code around
 * them, and on collecting its small heap whenever a few beams' columns have come and gone.
 * Call it once the first beam is done: new flags void the bytecode of all that is loaded after them.
 */
export function tuneV8(): void {
  // Later versions name these otherwise, and warn of a flag that they do not know.
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString("--interrupt-budget=700000");
  setFlagsFromString("--heap-growing-percent=400");
}
