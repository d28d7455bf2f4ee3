import { existsSync } from "node:fs";
import { resolve } from "node:path";

const ROOT = resolve(process.env.PULSIFT_DATA ?? resolve(import.meta.dirname, "../../../shared/data"));

/** A path in the reference data, which is not part of the repository. */
export const dataPath = (...parts) => resolve(ROOT, ...parts);

/** For `describe.skipIf`: true, with a notice, where that reference data is missing. */
export function lacksData(folder) {
  const missing = !existsSync(dataPath(folder));
  if (missing) console.warn(`Skipping what needs the "${folder}" reference data: set PULSIFT_DATA to its parent.`);
  return missing;
}
