import type { PartSummary } from "../run.ts";
import { BeamPanel } from "./beam-panel.tsx";
import { type Column, DataTable, useSorted } from "./data-table.tsx";
import { fixed, whole } from "./format.ts";
import type { Go, Place } from "./place.ts";
import { run } from "./run-data.ts";
import { stepKeys, useKeys } from "./use-keys.ts";

const BEST_FIRST = run.parts.toSorted((a, b) => b.merit - a.merit);
const COLUMNS: Column<PartSummary>[] = [
  { title: "Beam", key: ({ name }) => name, isText: true },
  { title: "Events", key: ({ events }) => events, show: ({ events }) => whole(events) },
  { title: "Candidates", key: ({ candidates }) => candidates, show: ({ candidates }) => whole(candidates) },
  { title: "Accepted", key: ({ accepted }) => accepted, show: ({ accepted }) => whole(accepted) },
  { title: "Best S/N", key: ({ maxSnr }) => maxSnr, show: ({ maxSnr }) => fixed(maxSnr || undefined, 1) },
];

export function BeamsView({ place, go }: { place: Place; go: Go }) {
  const table = useSorted(BEST_FIRST, COLUMNS);
  const selected = Math.max(
    table.rows.findIndex(({ name }) => name === place.part),
    0,
  );
  const select = (beam: PartSummary | undefined) => beam && go({ view: "beams", part: beam.name }, true);
  useKeys(stepKeys((step) => select(table.rows[selected + step])));
  const beam = table.rows[selected];
  return (
    <main class="split">
      <aside class="panel">
        <DataTable name="Beams" {...table} selected={selected} onSelect={select} />
      </aside>
      {beam && <BeamPanel index={run.parts.indexOf(beam)} go={go} />}
    </main>
  );
}
