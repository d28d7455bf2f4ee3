import { type Command, InvalidArgumentError, Option } from "commander";
import type { Exports } from "../../pipeline/survey/write-exports.ts";
import { addCatalogOptions, type CatalogFlags } from "../catalog-option.ts";
import { numberBetween } from "../flags.ts";

const FORMATS: Exports["formats"] = ["fetch", "groups", "voevent"];

export interface SourceFlags extends CatalogFlags {
  beams?: string;
  reject?: string;
  claims: boolean;
  dm?: number;
  periodS?: { periodS: number; periodErrorS: number };
  export?: Exports["formats"];
  voeventRole: string;
  voeventStream: string;
  voeventKnown?: boolean;
}

/** A period is taken to be good to its last digit. */
function parsePeriod(text: string): SourceFlags["periodS"] {
  const [, decimals = "", exponent = "0"] = /(?:\.(\d*))?(?:e([+-]?\d+))?\s*$/i.exec(text)!;
  return { periodS: numberBetween(1e-6, 1e6)(text), periodErrorS: 0.5 * 10 ** (Number(exponent) - decimals.length) };
}

function parseFormats(text: string, earlier: Exports["formats"] = []): Exports["formats"] {
  const asked = [
    ...earlier,
    ...text
      .toLowerCase()
      .split(",")
      .map((name) => name.trim()),
  ];
  const formats = FORMATS.filter((format) => asked.includes(format));
  if (formats.length < new Set(asked).size) throw new InvalidArgumentError(`Give some of ${FORMATS.join(",")}.`);
  return formats;
}

function parseStream(text: string): string {
  if (/^ivo:\/\/[\w.~-]+(\/[\w.~-]+)*$/.test(text)) return text;
  throw new InvalidArgumentError("Give an IVOA identifier, such as ivo://org.example/frb.");
}

export function addSourceOptions(command: Command): void {
  command.optionsGroup("Sources:");
  command.option("--beams <file>", "a table of each beam's pointing, position, MJD, band and raw file");
  addCatalogOptions(command);
  command
    .option("--reject <file>", "a table of the times, DMs and periods of known interference")
    .option("--no-claims", "accept by score alone: sources claim no faint pulses")
    .option("--dm <dm>", "for a follow-up: the source's DM", numberBetween(0, 1e6))
    .option("--period-s <s>", "and its period, to as many digits as are known", parsePeriod)
    .optionsGroup("Exports:")
    .option("--export <formats>", `also write some of ${FORMATS.join(",")}`, parseFormats)
    .addOption(
      new Option("--voevent-role <role>", "the packets' role")
        .choices(["test", "observation", "utility"])
        .default("test"),
    )
    .option("--voevent-stream <ivorn>", "their publisher's identifier", parseStream, "ivo://pulsift.invalid/sources")
    .option("--voevent-known", "write one for known sources too");
}
