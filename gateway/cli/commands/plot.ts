import { type Command, InvalidArgumentError, Option } from "commander";
import type { Range } from "../../plots/figure.ts";
import type { PlotFlags } from "../../web/save-plot.ts";
import { example, numberBetween, picture } from "../flags.ts";

function range(text: string): Range {
  const [low = 0, high = 0, ...more] = text.split(":").map(numberBetween(0));
  if (low < high && more.length === 0) return [low, high];
  throw new InvalidArgumentError("Give two numbers, the lower first, such as 200:240.");
}

export function declarePlot(program: Command): void {
  program
    .command("plot")
    .summary("save the plot of a beam or a candidate")
    .description("Saves a plot of the report as PNG or SVG. Unless told which, it is that of the best beam.")
    .argument("<dir>", "the --out folder of sift or cluster")
    .requiredOption("--out <file>", "ending in .png or .svg", picture)
    .option("--beam <name>", "the beam to plot")
    .addOption(new Option("--candidate <id>", "the candidate to plot").conflicts(["beam", "rejected"]))
    .option("--rejected", "mark the beam's rejected candidates too")
    .option("--dm <from:to>", "zoom to these DMs", range)
    .option("--time <from:to>", "zoom to these times, in seconds", range)
    .addHelpText("after", example("pulsift plot results --dm 180:260 --out beam.png"))
    .action(async (folder: string, flags: PlotFlags) => {
      await (await import("../../web/save-plot.ts")).savePlot(folder, flags);
    });
}
