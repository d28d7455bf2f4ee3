import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const CLI = resolve(import.meta.dirname, "../../dist/cli.cjs");

/** Runs the built command, and returns its `status`, `stdout` and `stderr`. */
export const pulsift = (args, options = {}) =>
  spawnSync(process.execPath, [CLI, ...args.map(String)], { encoding: "utf8", maxBuffer: 2 ** 28, ...options });
