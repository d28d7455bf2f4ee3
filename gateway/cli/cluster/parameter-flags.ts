import { type Command, Option } from "commander";
import { type ClusterSettings, PARAMETERS } from "../../../services/clustering/settings.ts";
import { protoName } from "../../../services/domain/check-columns.ts";
import type { Setting } from "../../../services/domain/settings.ts";
import { numberBetween, wholeBetween } from "../flags.ts";

export type ParameterFlags = Record<keyof typeof PARAMETERS, number>;

/** A flag for each of PHCAL's parameters. */
export function declareParameters(command: Command): Command {
  command.optionsGroup("PHCAL's parameters:");
  for (const [name, { default: usual, min, max, whole, help }] of Object.entries<Setting>(PARAMETERS)) {
    const flag = protoName(name).replaceAll("_", "-");
    const parse = (whole ? wholeBetween : numberBetween)(min, max);
    command.addOption(new Option(`--${flag} <${whole ? "n" : "x"}>`, help).argParser(parse).default(usual));
  }
  return command;
}

export function settingsOfFlags(flags: ParameterFlags & Partial<ClusterSettings>): ClusterSettings {
  const { method = "", top, trustColumns = false } = flags;
  const numbers = Object.keys(PARAMETERS).map((name) => [name, flags[name as keyof ParameterFlags]]);
  return { method, top, trustColumns, ...Object.fromEntries(numbers) };
}
