import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Candidates } from "../../../services/domain/candidates.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { EventCounts } from "../../../services/domain/pulses.ts";
import { VERSION } from "../../../services/domain/version.ts";
import { createSpool, readSpool, type Spool } from "../spool.ts";

export const SUMMARY = "summary.json";
const FORMAT = "pulsift-summary";
const SUMMARY_VERSION = 1;
const COPIED_BYTES = 1 << 20;

export interface BeamSummary {
  /** Its file, or the first of them. */
  input: string;
  files: number;
  centreMhz?: number;
  bandwidthMhz?: number;
  counts: EventCounts;
  candidates: Candidates;
  sources: number;
}

export type Totals = Record<"beams" | "events" | "candidates" | "accepted" | "sources" | "skipped" | "refused", number>;

/** summary.json. Its lists wait on disk, since a survey can have any number of beams and files. */
export interface Summary {
  readonly totals: Readonly<Totals>;
  addBeam(beam: BeamSummary): void;
  addInput(list: "skipped" | "refused", input: string, reason: string): void;
  /** Writes the file into `folder`, as the last of the results there. */
  write(folder: string, settings: object): void;
}

/** The summary in `folder`, if `sift` wrote one there. That of a newer pulsift is refused. */
export function readSummary(folder: string): Record<string, unknown> | undefined {
  const path = join(folder, SUMMARY);
  let summary: Record<string, unknown>;
  try {
    summary = JSON.parse(readFileSync(path, "utf8")) ?? {};
  } catch {
    return undefined;
  }
  if (summary.format !== FORMAT) return undefined;
  if (Number(summary.version) > SUMMARY_VERSION) {
    const cause = `it has version ${summary.version}, and this pulsift knows only up to ${SUMMARY_VERSION}`;
    throw new PulsiftError("failed_precondition", `${path}: ${cause}. Upgrade, or choose another folder.`);
  }
  return summary;
}

export function createSummary(scratch: string): Summary {
  const totals: Totals = { beams: 0, events: 0, candidates: 0, accepted: 0, sources: 0, skipped: 0, refused: 0 };
  let featuresVersion = 0;
  const spool = (name: string) => createSpool(join(scratch, name));
  const lists = { refused: spool("refused"), beams: spool("beams"), skipped: spool("skipped") };
  const add = (list: keyof typeof lists, item: object) =>
    lists[list].append(`${totals[list]++ > 0 ? "," : ""}\n    ${JSON.stringify(item)}`);

  return {
    totals,
    addInput: (list, input, reason) => add(list, { input, reason }),
    addBeam({ input, files, centreMhz, bandwidthMhz, counts, candidates, sources }) {
      const accepted = candidates.accepted.filter(Boolean).length;
      const found = { events: counts.read, candidates: candidates.id.length, accepted, sources };
      for (const name of ["events", "candidates", "accepted", "sources"] as const) totals[name] += found[name];
      featuresVersion ||= candidates.featuresVersion;
      add("beams", {
        beam: candidates.beam,
        ...found,
        events_in_candidates: counts.inCandidates,
        events_faint: counts.faint,
        events_repeated: counts.repeated,
        events_unusable: counts.unusable,
        centre_mhz: centreMhz,
        bandwidth_mhz: bandwidthMhz,
        input,
        files,
      });
    },
    write(folder, settings) {
      const { events, candidates, accepted, sources } = totals;
      const files = [...readdirSync(folder), SUMMARY].sort();
      const head = { format: FORMAT, version: SUMMARY_VERSION, pulsift: VERSION };
      const run = { features_version: featuresVersion, settings, files, events, candidates, accepted, sources };
      const file = createSpool(join(folder, SUMMARY));
      file.append(JSON.stringify({ ...head, ...run }, undefined, 2).slice(0, -2));
      for (const [name, list] of Object.entries(lists)) {
        file.append(`,\n  "${name}": [`);
        if (list.size > 0) copy(list, file);
        file.append(list.size > 0 ? "\n  ]" : "]");
      }
      file.append("\n}\n");
      file.flush();
    },
  };
}

function copy(from: Spool, to: Spool): void {
  from.flush();
  for (let at = 0; at < from.size; at += COPIED_BYTES) {
    to.append(readSpool(from.path, at, Math.min(COPIED_BYTES, from.size - at)));
  }
}
