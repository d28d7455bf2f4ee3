import { isDeepStrictEqual } from "node:util";
import { createEvents, type Events } from "../../services/domain/beam.ts";
import { protoName } from "../../services/domain/check-columns.ts";
import { invalid } from "../../services/domain/error.ts";
import { LIMITS } from "../../services/domain/limits.ts";
import type { SiftRequest } from "./stages.ts";

const COLUMNS = Object.keys(createEvents(0)) as (keyof Events)[];

/** The request that a stream's parts make up. `empty` is a request with nothing set. */
export function joinParts(parts: SiftRequest[], empty: SiftRequest): SiftRequest {
  const [first = empty] = parts;
  const besideEvents = ({ beam: { events, ...beam }, settings }: SiftRequest) => Object.entries({ ...beam, settings });
  const allowed = [first, empty].map((request) => Object.fromEntries(besideEvents(request)));

  const count = parts.reduce((sum, { beam }) => sum + beam.events.dm.length, 0);
  if (count > LIMITS.eventsInBeam) throw invalid(`beam.events: ${count} events; the limit is ${LIMITS.eventsInBeam}`);
  const events = createEvents(count);
  let start = 0;
  for (const [index, part] of parts.entries()) {
    for (const [name, value] of besideEvents(part)) {
      if (allowed.some((fields) => isDeepStrictEqual(fields[name], value))) continue;
      throw invalid(`part ${index + 1}: ${name} differs from the first part's. Only events may be added later.`);
    }
    const rows = part.beam.events.dm.length;
    for (const name of COLUMNS) {
      const column = part.beam.events[name];
      const field = `beam.events.${protoName(name)}`;
      if (column.length !== rows)
        throw invalid(`part ${index + 1}: ${field}: ${column.length} rows, but dm has ${rows}`);
      events[name].set(column, start);
    }
    start += rows;
  }
  return { ...first, beam: { ...first.beam, events } };
}
