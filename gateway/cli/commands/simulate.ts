import { type Command, InvalidArgumentError, Option } from "commander";
import { BANDS } from "../../../services/simulation/bands.ts";
import type { InjectedPulse, PlanSegment, Recipe } from "../../../services/simulation/recipe.ts";
import { example, numberBetween, seedOption, threadsOption, wholeBetween } from "../flags.ts";

/** Most flags are the recipe's fields of the same name. */
export interface SimulateFlags extends Partial<Recipe> {
  out: string;
  count: number;
  seed: number;
  threads: number;
  mix?: boolean;
  segment?: PlanSegment[];
  pulse?: InjectedPulse[];
}

const MOST_BEAMS = 100_000;
const number = numberBetween(0);
const whole = wholeBetween(0);

/** Parses a repeatable flag whose value is a number for each of `keys`. */
function listOf<Key extends string>(...keys: Key[]) {
  return (text: string, earlier: Record<Key, number>[] = []) => {
    const parts = text.split(",");
    if (parts.length !== keys.length) throw new InvalidArgumentError(`Give ${keys.length} numbers, parted by commas.`);
    return [...earlier, Object.fromEntries(keys.map((key, i) => [key, number(parts[i]!)])) as Record<Key, number>];
  };
}

function fileName(text: string): string {
  if (/^\w[\w+-]{0,99}$/.test(text)) return text;
  throw new InvalidArgumentError("Give up to 100 letters, digits, _, + and -.");
}

function declareRecipe(command: Command): void {
  command
    .optionsGroup("Telescope:")
    .addOption(
      new Option("--band <name>", "sets the band, the sample time and the plan (default: lband)").choices(
        Object.keys(BANDS),
      ),
    )
    .option("--centre-mhz <f>", "centre of the band", number)
    .option("--bandwidth-mhz <b>", "width of the band", number)
    .option("--channels <n>", "channels of the spectrometer", whole)
    .option("--sample-ms <t>", "sample time", number)
    .option("--duration-s <t>", "length of a beam (default: 20)", number)
    .option("--quiet-s <t>", "add this much noise alone, which is far quicker to make", number)
    .option("--red-noise <x>", "red noise against white, such as 0.3", number)
    .optionsGroup("Search:")
    .option("--low-dm <dm>", "lowest trial (default: 0)", number)
    .option("--high-dm <dm>", "highest trial", number)
    .option("--step-samples <x>", "sweep of one DM step, in samples (default: 2)", number)
    .addOption(
      new Option("--segment <dm,step,trials,downsample>", "a segment of your own plan; repeatable")
        .argParser(listOf("lowDm", "step", "trials", "downsample"))
        .conflicts(["lowDm", "highDm", "stepSamples"]),
    )
    .option("--threshold <snr>", "lowest S/N listed (default: 5)", number)
    .option("--max-downfact <n>", "widest boxcar in samples, up to 300 (default: 150)", whole)
    .option("--max-width-ms <t>", "widest boxcar in time (default: 100)", number)
    .option("--pruning <rule>", "presto or overlap (default: presto)")
    .option("--detrend-samples <n>", "block to detrend, or 0 (default: 1000)", whole)
    .option("--normalise <rule>", "block, beam or flag (default: block)")
    .option("--zero-dm", "filter out the mean of the band")
    .optionsGroup("In each beam (with no source given, the beams take turns at a pulsar, an RRAT, bursts and none):")
    .option("--pulsars <n>", "pulsars", whole)
    .option("--rrats <n>", "RRATs", whole)
    .option("--bursts <n>", "one-off bursts", whole)
    .option(
      "--pulse <time_s,dm,width_ms,snr>",
      "a pulse of your own; repeatable",
      listOf("timeS", "dm", "widthMs", "snr"),
    )
    .option("--interferers <n>", "episodes of interference (default: 10)", whole)
    .option("--flicker-rate <n>", "faint narrowband flickers a second", number)
    .option("--storms <n>", "storms of interference", whole);
}

export function declareSimulate(program: Command): void {
  const command = program
    .command("simulate")
    .summary("make labelled beams")
    .description("Makes beams in PRESTO's format by searching simulated data, with truth.csv and interference.csv.")
    .requiredOption("--out <dir>", "the folder to write")
    .option("--count <n>", "number of beams", wholeBetween(1, MOST_BEAMS), 4)
    .option("--name <name>", "what the beams' names start with (default: the band)", fileName)
    .option("--mix", "draw each beam's telescope, search and sky at random; other options override the draw")
    .addOption(seedOption())
    .addOption(threadsOption());
  declareRecipe(command);
  command
    .addHelpText(
      "after",
      example(
        "pulsift simulate --out beams",
        "pulsift simulate --out survey --count 20 --centre-mhz 820 --bandwidth-mhz 200 --bursts 30",
      ),
    )
    .action(async (flags: SimulateFlags) => {
      await (await import("../simulate-beams.ts")).simulateBeams(flags, (message) =>
        command.error(`error: ${message}`),
      );
    });
}
