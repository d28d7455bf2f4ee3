import { createRequire } from "node:module";
import type * as Program from "./program.ts";

/** Within dist/. Bytecode is only good for the Node that made it. */
export const BYTECODE = `chunks/program-${process.version}-${process.platform}-${process.arch}.bin`;

/** Runs dist/program.js, from its bytecode where there is some. */
export function loadProgram(): typeof Program {
  const require = createRequire(import.meta.filename);
  // Importing these would load all that they can lead to, such as streams.
  const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
  const { Script }: typeof import("node:vm") = require("node:vm");
  const filename = `${import.meta.dirname}/program.js`;
  const bytecode = `${import.meta.dirname}/${BYTECODE}`;
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const start = new Script(readFileSync(filename, "latin1"), { filename, cachedData }).runInThisContext();
  // The first `import()` has to set up Node's loader of ES modules.
  const importModule = async (name: string) => (name.startsWith("node:") ? require(name) : import(name));
  return start(require, importModule, import.meta.dirname, {});
}
