import type { Source } from "../../../services/domain/sources.ts";
import { merit } from "../entries.ts";
import { type Column, DataTable, useSorted } from "./data-table.tsx";
import { fixed, significant } from "./format.ts";
import type { Go } from "./place.ts";
import { review, run } from "./run-data.ts";

// Reversed, so that each source is left with its best candidate.
const BEST_OF = new Map(run.best.toReversed().map((entry) => [entry.source, entry]));
const meritOf = ({ name }: Source) => (BEST_OF.has(name) ? merit(BEST_OF.get(name)!) : 0);
const scoreOf = ({ name }: Source) => BEST_OF.get(name)?.score;
const BEST_FIRST = run.sources.toSorted((a, b) => meritOf(b) - meritOf(a) || b.maxSnr - a.maxSnr);
const COLUMNS: Column<Source>[] = [
  { title: "Source", key: ({ name }) => name, isText: true },
  {
    title: "DM (pc cm⁻³)",
    key: ({ dm }) => dm,
    show: ({ dm, dmError }) => `${fixed(dm, 2)} ± ${significant(dmError, 2)}`,
  },
  { title: "Pulses", key: ({ pulses }) => pulses },
  { title: "Best S/N", key: ({ maxSnr }) => maxSnr, show: ({ maxSnr }) => fixed(maxSnr, 1) },
  { title: "Score", key: scoreOf, show: (source) => fixed(scoreOf(source), 2) },
  { title: "Period (s)", key: ({ periodS }) => periodS, show: ({ periodS }) => significant(periodS, 6) },
  {
    title: "Known as",
    key: ({ known }) => known.name,
    show: ({ known: { name, basis }, beyondMilkyWay }) =>
      name ? `${name} (by ${basis.replaceAll("+", ", ")})` : beyondMilkyWay && "unknown, beyond the Milky Way",
    isText: true,
  },
  { title: "Beam", key: ({ beam }) => beam, isText: true },
];

export function SourcesTable({ go }: { go: Go }) {
  const open = ({ name, beam, brightestId }: Source) =>
    // Only `review` holds more of a beam than the list of the whole run does.
    go({ view: "candidates", source: name, id: brightestId, part: review && beam });
  return <DataTable name="Sources" {...useSorted(BEST_FIRST, COLUMNS)} onSelect={open} />;
}
