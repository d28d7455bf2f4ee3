import { dmCurveKinds } from "../../services/domain/folded.ts";
import { rowCount } from "../../services/domain/table.ts";
import { writeCsv } from "../formats/write-csv.ts";
import type { FeaturesFlags } from "./commands/features.ts";
import { foldedTable } from "./folded-table.ts";

/** The `features` command. */
export async function writeFeatures(paths: string[], { out, threads }: FeaturesFlags): Promise<void> {
  const table = await foldedTable(paths, threads);
  await writeCsv(out, table);
  const kinds = dmCurveKinds(table);
  if (kinds.length > 1) {
    process.stderr.write(`The DM curves are of several kinds (${kinds.join(", ")}), whose features do not compare.\n`);
  }
  const count = rowCount(table);
  process.stderr.write(`Wrote ${count.toLocaleString("en")} ${count === 1 ? "candidate" : "candidates"} to ${out}.\n`);
}
