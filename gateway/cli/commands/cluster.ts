import { type Command, Option } from "commander";
import { METHODS } from "../../../services/clustering/settings.ts";
import { declareParameters, type ParameterFlags } from "../cluster/parameter-flags.ts";
import { columnsOption, example, seedOption, threadsOption, wholeBetween } from "../flags.ts";
import { natsOption, surveyOption } from "../streams/nats-flags.ts";

export interface ClusterFlags extends ParameterFlags {
  known: string;
  out: string;
  method: string;
  top?: number;
  columns?: string[];
  trustColumns?: boolean;
  block: number;
  report: boolean;
  server?: string;
  nats?: string;
  survey: string;
  threads: number;
}

export function declareCluster(program: Command): void {
  const command = program
    .command("cluster")
    .summary("rank folded candidates by a few known pulsars")
    .description(
      "Ranks folded candidates by the known pulsars that they cluster with (PHCAL). It needs no other labels.",
    )
    .argument("<table>", "the candidates: a table of features, or a folder of .pfd, .bestprof or .phcx files")
    .requiredOption("--known <table>", "known pulsars, as a table or a folder")
    .requiredOption("--out <dir>", "the folder for candidates.csv, clusters.csv, report.html and the plots")
    .addOption(new Option("--method <name>", "ours, or the one published").choices(METHODS).default("ranked"))
    .option("--top <n>", "accept the best n, in place of the method's own cut", wholeBetween(0))
    .addOption(columnsOption())
    .option("--trust-columns", "rank even if the tables look to be on different scales or in different orders")
    .option("--block <n>", "the block to plot, from 0", wholeBetween(0), 0)
    .option("--no-report", "write only the tables")
    .option(
      "--server <host:port>",
      "have a `pulsift serve` do the work; tls://HOST:PORT for TLS (token: PULSIFT_TOKEN)",
    )
    .addOption(natsOption("have the workers of this broker cluster the blocks").conflicts("server"))
    .addOption(surveyOption())
    .addOption(threadsOption())
    // PHCAL draws no random numbers, but a script may pass every command the same flags.
    .addOption(seedOption().hideHelp());
  declareParameters(command)
    .addHelpText(
      "after",
      example(
        "pulsift cluster candidates.csv --known pulsars.csv --out ranked/",
        "pulsift cluster tonight/ --known redetections/ --top 200 --out ranked/",
      ),
    )
    .action(async (path: string, flags: ClusterFlags) => {
      await (await import("../cluster/run-cluster.ts")).runCluster(path, flags);
    });
}
