import { createRequire } from "node:module";

/** The path of a file in dist/, from the source and from any bundle alike. */
export function builtFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}
