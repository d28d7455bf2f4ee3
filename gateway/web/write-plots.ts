import { basename, join, resolve } from "node:path";
import { createSpool } from "../formats/spool.ts";
import { cbor } from "./cbor.ts";
import { byMerit, entriesOf, merit } from "./entries.ts";
import { encodeIndex, PLOTS_FILE } from "./plots-file.ts";
import type { Entry, Part, PartColumn, PartSummary, Run, RunFacts } from "./run.ts";
import { writeReport } from "./write-report.ts";

const LISTED_CANDIDATES = 20_000;
const LISTED_NOTICES = 500;

export interface PlotsWriter {
  add(name: string, part: Part): void;
  /** Tells of an input that was skipped or refused. */
  notice(text: string): void;
  /** Completes plots.cbor, and makes report.html of it. */
  finish(facts: RunFacts): void;
}

/** A run is called after its inputs, without the folders above them: a report is passed around. */
export function titleOf(paths: readonly string[]): string {
  const names = paths.slice(0, 2).map((path) => basename(resolve(path)));
  return names.join(", ") + (paths.length > 2 ? ` and ${paths.length - 2} more` : "");
}

function hasValues({ numbers, texts }: PartColumn): boolean {
  return Boolean(texts?.some(Boolean) || numbers?.some((value) => !Number.isNaN(value)));
}

function summarise(name: string, part: Part, entries: readonly Entry[]): PartSummary {
  const accepted = entries.filter((entry) => entry.accepted);
  return {
    name,
    events: part.beam?.plots.events ?? 0,
    candidates: entries.length,
    accepted: accepted.length,
    merit: entries.reduce((most, entry) => Math.max(most, merit(entry)), 0),
    maxSnr: accepted.reduce((most, { snr }) => Math.max(most, snr), 0),
  };
}

/** Stores a run's plot data in a folder of drafts, keeping in memory only a line of each part and the best candidates. */
export function createPlotsWriter(folder: string): PlotsWriter {
  const file = createSpool(join(folder, PLOTS_FILE));
  const notices = { count: 0, first: [] as string[] };
  const parts: PartSummary[] = [];
  const offsets = [0];
  let best: Entry[] = [];
  let leastMerit = Number.NEGATIVE_INFINITY;

  function append(item: Part | Run): void {
    file.append(cbor.encode(item));
    offsets.push(file.size);
  }

  function prune(): void {
    best = best.sort(byMerit).slice(0, LISTED_CANDIDATES);
    if (best.length === LISTED_CANDIDATES) leastMerit = merit(best.at(-1)!);
  }

  return {
    notice(text) {
      if (++notices.count <= LISTED_NOTICES) notices.first.push(text);
    },
    add(name, part) {
      const entries = entriesOf(part, parts.length);
      parts.push(summarise(name, part, entries));
      for (const entry of entries) if (merit(entry) > leastMerit) best.push(entry);
      if (best.length > 2 * LISTED_CANDIDATES) prune();
      append({ ...part, columns: part.columns.filter(hasValues) });
    },
    finish(facts) {
      prune();
      const run = { ...facts, notices, parts, best };
      append(run);
      file.append(encodeIndex(offsets));
      file.flush();
      writeReport(folder, run);
    },
  };
}
