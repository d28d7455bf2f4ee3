import { invalid } from "../domain/error.ts";
import type { Learner } from "./learner.ts";

/** A learner's settings: its defaults, changed by those `given`. */
export function completeSettings({ settings }: Learner, given: Record<string, number> = {}): Record<string, number> {
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(settings, name)) {
      const known = Object.entries(settings).map(([key, setting]) => `\n  ${key}=${setting.default}: ${setting.help}`);
      throw invalid(`settings: this learner has no "${name}". It has:${known.join("")}`);
    }
    const { min, max, whole } = settings[name]!;
    if (!(value >= min && value <= max) || (whole && !Number.isInteger(value)))
      throw invalid(`settings: ${name} must be a ${whole ? "whole " : ""}number from ${min} to ${max}`);
  }
  return Object.fromEntries(Object.entries(settings).map(([name, setting]) => [name, given[name] ?? setting.default]));
}
