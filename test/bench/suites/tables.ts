// Whole commands on tables of three sizes, and reading a table beside pandas.
import { join } from "node:path";
import { readTable } from "../../../gateway/formats/table/read-table.ts";
import { writeCsv } from "../../../gateway/formats/write-csv.ts";
import { CLI } from "../../support/cli.ts";
import { featureTable } from "../../support/feature-tables.ts";
import { runPeer, timeHere, timeNode } from "../measure.ts";

export default async ({ report, scratch, seed }) => {
  const [table, model, out] = ["table.csv", "model.json", "out.csv"].map((name) => join(scratch, name));
  const commands = { train: ["--out", model], classify: ["--model", model, "--out", out], evaluate: ["--json"] };
  for (const rows of [10_000, 100_000, 1_000_000]) {
    await writeCsv(table, featureTable(rows, 22, seed));
    for (const [command, args] of Object.entries(commands)) {
      const { stdout, ...figures } = timeNode([CLI, command, table, ...args, "--threads", 1]);
      report(`${command} on ${rows} rows by 22`, figures);
    }
  }
  const [{ cpuS }, pandasS] = [await timeHere(() => readTable(table)), Number(runPeer("read-table.py", [table]))];
  report("reading the largest", { cpuS, pandasS, ratio: pandasS / cpuS }, pandasS >= 2 * cpuS);
};
