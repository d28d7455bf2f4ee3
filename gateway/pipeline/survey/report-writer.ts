import { DEFAULT_THRESHOLD } from "../../../services/domain/candidates.ts";
import type { Source } from "../../../services/domain/sources.ts";
import { candidatesTable } from "../../formats/results/candidates-table.ts";
import type { ResultFolder } from "../../formats/results/result-folder.ts";
import { createPlotsWriter, titleOf } from "../../web/write-plots.ts";
import type { Survey } from "./sift-survey.ts";
import type { ResultWriter } from "./write-results.ts";

/** The fields that are set, by name, so that the file is the same wherever the beams were sifted. */
function inOrder<Fields extends object>(fields: Fields): Fields {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.sort(([a], [b]) => (a < b ? -1 : 1))) as Fields;
}

/** Writes plots.cbor and report.html. */
export function reportWriter({ drafts }: ResultFolder, { paths, settings }: Survey): ReportWriter {
  const writer = createPlotsWriter(drafts);
  const sources: Source[] = [];
  return {
    notice: writer.notice,
    add({ response }) {
      const { candidates, plots } = response;
      sources.push(...response.sources.map((source) => inOrder({ ...source, known: inOrder(source.known) })));
      const own = candidatesTable(candidates, []).columns.filter(({ name }) => name !== "beam");
      // The page shows six digits of a feature, and features are most of a row.
      const features = candidates.features.columns.map(({ name, numbers }) => ({
        name,
        numbers: new Float32Array(numbers),
      }));
      writer.add(candidates.beam, { columns: [...own, ...features], beam: { plots, pulse: candidates.pulse } });
    },
    finish() {
      const threshold = settings.threshold ?? DEFAULT_THRESHOLD;
      writer.finish({ kind: "pulses", title: titleOf(paths), threshold, sources, figures: [] });
    },
  };
}

export interface ReportWriter extends ResultWriter {
  notice(text: string): void;
}
