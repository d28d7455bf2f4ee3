import type { Command } from "commander";
import type { ReviewFlags } from "../../web/serve-review.ts";
import { example, wholeBetween } from "../flags.ts";

export function declareReview(program: Command): void {
  program
    .command("review")
    .summary("look at a run's candidates and label them")
    .description("Serves the report on loopback, with every candidate, and keeps labels in the folder's labels.csv.")
    .argument("<dir>", "the --out folder of sift or cluster")
    .option("--least-certain", "start with the candidates whose scores lie nearest the threshold")
    .option("--port <n>", "where to listen (default: 8642, or a free port if that is taken)", wholeBetween(0, 65_535))
    .addHelpText(
      "after",
      example(
        "pulsift review results --least-certain",
        "pulsift train results --labels results/labels.csv --with-simulated --out model.json",
      ),
    )
    .action(async (folder: string, flags: ReviewFlags) => {
      await (await import("../../web/serve-review.ts")).serveReview(folder, flags);
    });
}
