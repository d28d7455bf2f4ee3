import { existsSync } from "node:fs";
import { join } from "node:path";

function prestosCopy(): string | undefined {
  const path = process.env.PRESTO && join(process.env.PRESTO, "lib", "psr_catalog.txt");
  return path && existsSync(path) ? path : undefined;
}

/** Reads the catalogue that `--catalog` names or, without that flag, PRESTO's copy where there is one. */
export async function loadCatalog(flag: string | false | undefined) {
  const path = flag ?? prestosCopy();
  if (typeof path !== "string") return undefined;
  return { path, sources: await (await import("./read-catalog.ts")).readCatalog(path) };
}
