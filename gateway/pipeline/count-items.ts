import type { Beam } from "../../services/domain/beam.ts";
import type { Candidates } from "../../services/domain/candidates.ts";
import type { Pulses } from "../../services/domain/pulses.ts";
import { rowCount, type Table } from "../../services/domain/table.ts";

/** The fields that mean the same in every message. */
type Counted = Partial<{ beam: Partial<Beam>; pulses: Partial<Pulses>; candidates: Partial<Candidates>; table: Table }>;

/** How much a request or a response holds, for spans and metrics. */
export function countItems(message: unknown): Record<string, number> {
  const { beam, pulses, candidates, table } = message as Counted;
  const counts = {
    events: beam?.events?.dm.length ?? pulses?.counts?.read,
    pulses: pulses?.peak?.length,
    candidates: candidates?.id?.length,
    accepted: candidates?.accepted?.length ? candidates.accepted.filter(Boolean).length : undefined,
    rows: table?.columns && rowCount(table),
  };
  return Object.fromEntries(
    Object.entries(counts).filter((entry): entry is [string, number] => entry[1] !== undefined),
  );
}
