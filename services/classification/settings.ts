import { invalid } from "../domain/error.ts";
import { settingValues } from "../domain/settings.ts";
import type { Learner } from "./learner.ts";

/** A learner's settings: its defaults, changed by those `given`. */
export function completeSettings({ settings }: Learner, given: Record<string, number> = {}): Record<string, number> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(settings, name));
  if (unknown === undefined) return settingValues(settings, given);
  const known = Object.entries(settings).map(([key, setting]) => `\n  ${key}=${setting.default}: ${setting.help}`);
  throw invalid(`settings.${unknown}: this learner has no such setting. It has:${known.join("")}`);
}
