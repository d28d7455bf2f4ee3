// Call these once all has been loaded, on every thread: new flags void the bytecode of what is loaded after them.
import { setFlagsFromString } from "node:v8";

/**
 * Our heap is small and columns come and go outside it, so by default V8 collects all of it every few beams. This
 * lets it grow to so many times its size first.
 */
export function collectLessOften(times: number): void {
  setFlagsFromString(`--heap-growing-percent=${100 * (times - 1)}`);
}

/** A survey's work is in the kernels, and V8 would spend a quarter as much again on the code around them. */
export function tuneForSurvey(): void {
  collectLessOften(7);
  setFlagsFromString("--no-parallel-scavenge");
  // Later versions differ in these, and warn of a flag that they do not know.
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString("--interrupt-budget=2000000");
  // No kernel of `sift` recurses, and each is cancelled at its own checkpoints.
  setFlagsFromString("--no-wasm-stack-checks");
}
