import { dmCurveKinds } from "../../services/domain/folded.ts";
import { rowCount } from "../../services/domain/table.ts";
import { loadCatalog } from "../formats/catalog/load-catalog.ts";
import { writeCsv } from "../formats/write-csv.ts";
import { nameFolded } from "../pipeline/name-folded.ts";
import type { FeaturesFlags } from "./commands/features.ts";
import { foldedTable } from "./folded-table.ts";
import { counted, tell } from "./messages.ts";
import { spareInputs } from "./spare-inputs.ts";

/** The `features` command. */
export async function writeFeatures(paths: string[], { out, threads, ...flags }: FeaturesFlags): Promise<void> {
  const catalog = await loadCatalog(flags.catalog);
  spareInputs(out, [...paths, catalog?.path]);
  const table = await foldedTable(paths, threads);
  await writeCsv(out, catalog ? nameFolded(table, catalog.sources) : table);
  const kinds = dmCurveKinds(table);
  if (kinds.length > 1)
    tell(`The DM curves are of several kinds (${kinds.join(", ")}), whose features do not compare.`);
  tell(`Wrote ${counted(rowCount(table), "candidate")} to ${out}.`);
}
