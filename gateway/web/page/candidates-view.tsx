import { useMemo, useState } from "preact/hooks";
import { LABEL_KEYS } from "../label-names.ts";
import type { Entry } from "../run.ts";
import { BEST_FIRST, candidateColumns, LEAST_CERTAIN_FIRST, ORDERS } from "./candidate-columns.tsx";
import { CandidatePanel } from "./candidate-panel.tsx";
import { DataTable } from "./data-table.tsx";
import { Choice, Field, type Filter, NO_FILTER, passes, UNLABELLED } from "./filters.tsx";
import { whole } from "./format.ts";
import { LabelBar } from "./label-bar.tsx";
import { NoPlot } from "./no-plot.tsx";
import type { Go, Place } from "./place.ts";
import { review, run, usePart } from "./run-data.ts";
import { type Sorting, sortRows } from "./sorting.ts";
import { stepKeys, useKeys } from "./use-keys.ts";
import type { Labels } from "./use-labels.ts";

const PART_NAMES = run.parts.map(({ name }) => name);
const PART_TITLE = run.kind === "pulses" ? "Beam" : "Ranks";
const SOURCE_NAMES = [...new Set(run.sources.map(({ name }) => name))];
const HAS_DM = run.best.some(({ dm }) => !Number.isNaN(dm));
const LABEL_NAMES = [UNLABELLED, ...Object.keys(LABEL_KEYS)];

export function CandidatesView({ place, go, labels, total }: { place: Place; go: Go; labels: Labels; total: number }) {
  const [filter, setFilter] = useState(NO_FILTER);
  const [sorting, setSorting] = useState<Sorting>({
    by: review?.leastCertain ? LEAST_CERTAIN_FIRST : BEST_FIRST,
    descending: false,
  });
  const part = place.part && PART_NAMES.includes(place.part) ? PART_NAMES.indexOf(place.part) : undefined;
  const loaded = usePart(part);
  const entries = part === undefined ? run.best : loaded?.entries;
  const columns = candidateColumns(labels.of);

  // A new label does not make the list anew, or rows would shift under the user's keys.
  const listed = useMemo(() => {
    const shown = (entries ?? []).filter(
      (entry) => (!place.source || entry.source === place.source) && passes(filter, entry, labels.of(entry)),
    );
    const key = ORDERS.get(sorting.by) ?? columns.find(({ title }) => title === sorting.by)!.key;
    return sortRows(shown, key, sorting.descending);
  }, [entries, place.source, filter, sorting]);

  const found = listed.findIndex(({ id }) => id === place.id);
  // A candidate that was clicked in a plot is shown even if the list leaves it out.
  const [picked, setPicked] = useState<Entry>();
  const entry = listed[found] ?? (picked && picked.id === place.id ? picked : listed[0]);
  const position = entry === listed[0] ? 0 : found;

  function select(next: Entry | undefined): void {
    setPicked(next);
    if (next) go({ ...place, id: next.id }, true);
  }
  const move = (step: number) => listed[position + step] && select(listed[position + step]);
  const restart = (change: Partial<Place> = {}) => go({ ...place, ...change, id: undefined }, true);
  const sort = (next: Sorting) => {
    setSorting(next);
    restart();
  };
  const field = (name: keyof Filter) => ({
    value: filter[name],
    onChange(value: string) {
      setFilter({ ...filter, [name]: value });
      restart();
    },
  });
  useKeys(stepKeys(move));

  const reachable = part === undefined ? total : run.parts[part]!.candidates;
  return (
    <main class="split">
      <aside class="panel">
        <search class="filters">
          <Choice title="Show" all="all" options={["accepted", "rejected"]} {...field("verdict")} />
          <Choice
            title="Order"
            options={[...new Set([...ORDERS.keys(), sorting.by])]}
            value={sorting.by}
            onChange={(by) => sort({ by, descending: false })}
          />
          {PART_NAMES.length > 1 && (
            <Choice
              title={PART_TITLE}
              all="all"
              options={PART_NAMES}
              value={place.part}
              onChange={(part) => restart({ part })}
            />
          )}
          {SOURCE_NAMES.length > 0 && (
            <Choice
              title="Source"
              all="any"
              options={SOURCE_NAMES}
              value={place.source}
              onChange={(source) => restart({ source })}
            />
          )}
          {review && <Choice title="Label" all="any" options={LABEL_NAMES} {...field("label")} />}
          <Field title="Find" hint="id or reason" {...field("text")} />
          {run.kind === "pulses" && <Field title="S/N from" {...field("leastSnr")} />}
          {HAS_DM && <Field title="DM from" {...field("leastDm")} />}
          {HAS_DM && <Field title="DM to" {...field("mostDm")} />}
        </search>
        {entries && entries.length < reachable && (
          <p class="quiet">
            These are from the best {whole(entries.length)} of {whole(reachable)}.{" "}
            {review ? `Choose under "${PART_TITLE}" to reach the rest.` : "pulsift review reaches the rest."}
          </p>
        )}
        <DataTable
          name="Candidates"
          columns={columns}
          rows={listed}
          sorting={sorting}
          onSort={sort}
          selected={position}
          onSelect={select}
        />
      </aside>
      {entry ? (
        <CandidatePanel entry={entry} position={position} count={listed.length} move={move} select={select}>
          {review && <LabelBar entry={entry} labels={labels} move={move} select={select} />}
        </CandidatePanel>
      ) : (
        <article class="panel">
          {entries && !loaded?.failure ? <p class="no-plot">No candidate fits.</p> : <NoPlot loaded={loaded} />}
        </article>
      )}
    </main>
  );
}
