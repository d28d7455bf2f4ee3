import { createSourceSettings } from "../../../services/domain/sources.ts";
import { loadCatalog } from "../../formats/catalog/load-catalog.ts";
import type { Survey } from "../../pipeline/survey/sift-survey.ts";
import type { SourceFlags } from "./source-options.ts";
import type { Usage } from "./survey-of-flags.ts";

/** Reads the tables that the flags name, so that a bad one fails before any beam is sifted. */
export async function sourcesOfFlags(flags: SourceFlags, usage: Usage) {
  const { beams, reject, claims, dm, periodS: period, export: formats = [] } = flags;
  if (period && dm === undefined) usage("--period-s needs --dm");
  const catalog = await loadCatalog(flags.catalog);
  const alerts = { role: flags.voeventRole, stream: flags.voeventStream, ofKnown: flags.voeventKnown ?? false };
  const survey: Pick<Survey, "beamsTable" | "catalog" | "exports"> = {
    catalog: catalog?.sources,
    exports: { formats, alerts },
  };
  if (beams !== undefined) {
    survey.beamsTable = {
      ...(await (await import("../../formats/beams-table.ts")).readBeamsTable(beams)),
      label: beams,
    };
  }
  const rules = reject === undefined ? [] : await (await import("../../formats/reject-list.ts")).readRejectList(reject);
  return {
    survey,
    settings: {
      sources: createSourceSettings({ claims, dm, ...period, reject: rules }),
      members: formats.includes("groups"),
    },
    recorded: { beams, catalog: catalog?.path, reject, claims, dm, period_s: period?.periodS, export: flags.export },
  };
}
