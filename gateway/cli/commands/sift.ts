import { type Command, Option } from "commander";
import { DEFAULT_THRESHOLD } from "../../../services/domain/candidates.ts";
import { example, numberBetween, seedOption, threadsOption, wholeBetween } from "../flags.ts";
import { addSourceOptions, type SourceFlags } from "../sift/source-options.ts";
import { natsOption, surveyOption } from "../streams/nats-flags.ts";

export interface SiftFlags extends SourceFlags {
  out: string;
  method: string;
  eps?: number;
  minPoints?: number;
  binWeight?: number;
  slopeThreshold?: number;
  clusters?: string;
  writeClusters?: string;
  model?: string;
  threshold: number;
  centreMhz?: number;
  bandwidthMhz?: number;
  report: boolean;
  server?: string;
  nats?: string;
  survey: string;
  inFlight: number;
  threads: number;
  seed: number;
  timings?: boolean;
}

export function declareSift(program: Command): void {
  const sift = program
    .command("sift")
    .summary("find the pulses in the events of a single-pulse search")
    .description(
      "Finds the pulses in the events of a single-pulse search, and scores each. After an interruption, the same " +
        "command goes on where it stopped.",
    )
    .argument(
      "<paths...>",
      "event files (.singlepulse, CSV, .cand or .cands; plain or .gz), archives (.tar, .tgz) or folders of them",
    )
    .requiredOption("--out <dir>", "the folder for candidates.csv, sources.csv, summary.json and report.html")
    .option("--model <file>", "a model from `pulsift train`, in place of the one that ships")
    .option("--threshold <score>", "the lowest score that is accepted", numberBetween(0, 1), DEFAULT_THRESHOLD)
    .option("--centre-mhz <mhz>", "the band's centre, in place of the .inf's", numberBetween(0))
    .option("--bandwidth-mhz <mhz>", "and its width", numberBetween(0))
    .option("--clusters <file>", "D-RAPID's cluster file, in place of grouping the events")
    .option("--write-clusters <file>", "also write the clusters that hold candidates, as such a file")
    .addOption(new Option("--method <name>", "how to find pulses").choices(["default", "paper"]).default("default"))
    .option("--eps <radius>", "paper: DBSCAN's radius, in samples and DM trials (default: 6)", numberBetween(0))
    .option("--min-points <n>", "paper: events within it that make a core event (default: 5)", wholeBetween(1))
    .option("--bin-weight <w>", "paper: w in the bin size floor(w * sqrt(n)) (default: 0.75)", numberBetween(0))
    .option("--slope-threshold <m>", "paper: S/N per unit DM that is a rise or fall (default: 0.5)", numberBetween(0))
    .option("--no-report", "write neither report.html nor the plot data that `review` and `plot` read")
    .option(
      "--server <host:port>",
      "have a `pulsift serve` sift the beams; tls://HOST:PORT for TLS (token: PULSIFT_TOKEN)",
    )
    .addOption(natsOption("have the workers of this broker sift the beams").conflicts("server"))
    .addOption(surveyOption())
    .option("--in-flight <n>", "with --nats: the most beams in the workers' hands", wholeBetween(1, 4096), 32)
    .addOption(threadsOption())
    .addOption(seedOption())
    .option("--timings", "print the time that each stage took");
  addSourceOptions(sift);
  sift
    .addHelpText("after", example("pulsift sift search/ --out results/"))
    .action(async (paths: string[], flags: SiftFlags, command: Command) => {
      const usage = (message: string) => command.error(`error: ${message}`);
      await (await import("../sift/run-sift.ts")).runSift(paths, flags, usage);
    });
}
