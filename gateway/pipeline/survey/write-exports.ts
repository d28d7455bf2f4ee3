import { join } from "node:path";
import { createCandidates } from "../../../services/domain/candidates.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import type { Notices } from "../../formats/events/walk.ts";
import { fetchTable, lackedByFetch } from "../../formats/exports/fetch.ts";
import { groupsText } from "../../formats/exports/groups.ts";
import { safeName } from "../../formats/exports/safe-name.ts";
import { type Alert, type AlertSettings, lackedByVoevent, voeventText } from "../../formats/exports/voevent.ts";
import { createCsvFile } from "../../formats/results/csv-file.ts";
import type { ResultFolder } from "../../formats/results/result-folder.ts";
import { writeWhole } from "../../formats/write-whole.ts";
import type { SiftedBeam } from "./sift-in-order.ts";
import type { ResultWriter } from "./write-results.ts";

export interface Exports {
  formats: ("fetch" | "groups" | "voevent")[];
  /** With `ofKnown`, sources in the catalogue get a VOEvent too. */
  alerts: AlertSettings & { ofKnown: boolean };
}

/** Refuses one beam's export, and says why. */
type Refuse = (beam: SiftedBeam, cause: string) => void;

const supply = (columns: string[]) => `give its ${columns.join(", ")} in a table of --beams`;

function fetchWriter(drafts: string, core: Core, refuse: Refuse): ResultWriter {
  const file = createCsvFile(join(drafts, "fetch.csv"), core);
  file.add(fetchTable(createCandidates(""), {}));
  return {
    add(beam) {
      const { candidates } = beam.response;
      if (!candidates.accepted.includes(true)) return;
      const lacked = lackedByFetch(beam.observation, beam.knowsStart);
      if (lacked.length > 0) refuse(beam, supply(lacked));
      else file.add(fetchTable(candidates, beam.observation));
    },
    finish: file.end,
  };
}

function groupsWriter(drafts: string, refuse: Refuse): ResultWriter {
  return {
    async add(beam) {
      const { candidates, members, memberStart } = beam.response;
      if (beam.found.listed && candidates.id.length > 0)
        return refuse(beam, "groups.txt lists events, so supply the search's events");
      await writeWhole(
        join(drafts, "groups", safeName(candidates.beam), "groups.txt"),
        groupsText(candidates, members, memberStart),
      );
    },
    finish() {},
  };
}

/** A source's packet waits for the end, since a later beam may have it brighter, or find it in the catalogue. */
function voeventWriter(drafts: string, settings: Exports["alerts"], refuse: Refuse): ResultWriter {
  const alerts = new Map<string, Alert>();
  const known = new Set<string>();
  return {
    add(beam) {
      const { observation, centreMhz, bandwidthMhz } = beam;
      const { candidates, sources } = beam.response;
      for (const source of sources) if (source.known.name !== "" && !settings.ofKnown) known.add(source.name);
      const wanted = sources.filter(({ name }) => !known.has(name));
      const lacked = lackedByVoevent(observation);
      if (wanted.length > 0 && lacked.length > 0) return refuse(beam, supply(lacked));
      const scores = new Map<string, number>();
      for (const [row, name] of candidates.source.entries()) {
        scores.set(name, Math.max(scores.get(name) ?? 0, candidates.score[row]!));
      }
      for (const source of wanted) {
        if (source.maxSnr <= (alerts.get(source.name)?.source.maxSnr ?? 0)) continue;
        const { referenceMhz } = candidates;
        alerts.set(source.name, {
          source,
          observation,
          centreMhz,
          bandwidthMhz,
          referenceMhz,
          score: scores.get(source.name)!,
        });
      }
    },
    async finish() {
      for (const [name, alert] of alerts) {
        if (known.has(name)) continue;
        // Brokers drop a packet whose id they have seen, and another night's beam may have the same name.
        const localId = `${safeName(name)}/${alert.source.mjd!.toFixed(8)}`;
        await writeWhole(join(drafts, "voevent", `${safeName(name)}.xml`), voeventText(alert, localId, settings));
      }
    },
  };
}

/** The writers of `--export`. A beam that lacks what a format needs is left out of that one, and named. */
export function exportWriters({ formats, alerts }: Exports, { drafts }: ResultFolder, core: Core, notices: Notices) {
  return formats.map((format) => {
    const refuse: Refuse = ({ found }, cause) =>
      notices.refuse({ input: found.label, reason: `${found.name}: left out of the ${format} export: ${cause}` });
    if (format === "fetch") return fetchWriter(drafts, core, refuse);
    return format === "groups" ? groupsWriter(drafts, refuse) : voeventWriter(drafts, alerts, refuse);
  });
}
