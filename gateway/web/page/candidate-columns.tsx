import { merit } from "../entries.ts";
import type { Entry } from "../run.ts";
import type { Column } from "./data-table.tsx";
import { fixed, shortName, significant } from "./format.ts";
import { review, run } from "./run-data.ts";
import type { SortKey } from "./sorting.ts";

export const BEST_FIRST = "best first";
export const LEAST_CERTAIN_FIRST = "least certain first";

/** The orders that are no column's. */
export const ORDERS = new Map<string, SortKey<Entry>>([
  [BEST_FIRST, (entry) => -merit(entry)],
  [LEAST_CERTAIN_FIRST, ({ score }) => Math.abs(score - run.threshold)],
]);

const MEASURES: Column<Entry>[] = [
  { title: "S/N", key: ({ snr }) => snr, show: ({ snr }) => fixed(snr, 1) },
  { title: "DM", key: ({ dm }) => dm, show: ({ dm }) => fixed(dm, 1) },
  { title: "Time (s)", key: ({ timeS }) => timeS, show: ({ timeS }) => fixed(timeS, 2) },
  { title: "Period (ms)", key: ({ periodS }) => periodS, show: ({ periodS }) => significant(1000 * periodS, 6) },
];

// Which measures there are depends on the input.
const COLUMNS: Column<Entry>[] = [
  {
    title: "Score",
    key: ({ score }) => score,
    show: ({ score, accepted }) => (
      <span class={accepted ? "score accepted" : "score"}>
        {accepted && "✓ "}
        {fixed(score, 2)}
      </span>
    ),
  },
  ...MEASURES.filter(({ key }) => run.best.some((entry) => !Number.isNaN(key(entry)))),
  run.kind === "folded"
    ? { title: "Candidate", key: ({ id }) => id, show: shortName, isText: true }
    : run.parts.length > 1
      ? { title: "Beam", key: ({ part }) => run.parts[part]!.name, isText: true }
      : { title: "Reason", key: ({ reason }) => reason, isText: true },
];

export function candidateColumns(labelOf: SortKey<Entry>): Column<Entry>[] {
  return review ? COLUMNS.toSpliced(1, 0, { title: "Label", key: labelOf, isText: true }) : COLUMNS;
}
