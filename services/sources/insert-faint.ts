import { type Candidates, candidateId, NO_PULSE } from "../domain/candidates.ts";
import type { NumberColumn } from "../domain/pick.ts";
import type { FaintGroups } from "../domain/pulses.ts";
import { firstAtLeast } from "../domain/sorted.ts";
import { numberColumn, type Table } from "../domain/table.ts";
import type { Detection } from "./detection.ts";

export interface FaintClaim {
  group: Detection;
  reason: string;
  source: string;
}

/** Copies a column into `merged`, leaving a gap before each row that `places` names. */
function spread<Column extends NumberColumn>(
  column: Column,
  places: number[],
  merged: Column,
  fill: (claim: number) => number,
): Column {
  merged.set(column);
  for (let claim = places.length - 1, end = column.length; claim >= 0; end = places[claim--]!) {
    const place = places[claim]!;
    if (place < end) merged.copyWithin(place + claim + 1, place, end);
    merged[place + claim] = fill(claim);
  }
  return merged;
}

/** A hundred columns share one buffer, which is far cheaper to make, to collect and to send to another thread. */
function spreadFeatures({ columns }: Table, places: number[], rows: number): Table {
  const values = new Float64Array(columns.length * rows);
  const part = (i: number) => values.subarray(i * rows, (i + 1) * rows);
  const missing = () => Number.NaN;
  return {
    columns: columns.map(({ name, numbers }, i) => numberColumn(name, spread(numbers, places, part(i), missing))),
  };
}

/** Makes accepted candidates of faint groups, each in its place in time. They have no features, and no score but 0. */
export function insertFaint(candidates: Candidates, faint: FaintGroups, unsorted: FaintClaim[]): Candidates {
  if (unsorted.length === 0) return candidates;
  const claims = unsorted.toSorted((a, b) => a.group.timeS - b.group.timeS);
  const count = candidates.id.length;
  const places = claims.map(({ group }) => firstAtLeast(count, (row) => candidates.timeS[row]!, group.timeS));

  const rows = count + claims.length;

  function numbers<Column extends NumberColumn>(column: Column, of: (group: Detection) => number): Column {
    const merged = new (column.constructor as new (length: number) => Column)(rows);
    return spread(column, places, merged, (claim) => of(claims[claim]!.group));
  }
  function list<Item>(column: Item[], of: (claim: FaintClaim) => Item): Item[] {
    const merged: Item[] = [];
    for (let row = 0, claim = 0; merged.length < rows; )
      merged.push(places[claim] === row ? of(claims[claim++]!) : column[row++]!);
    return merged;
  }

  return {
    ...candidates,
    id: list(candidates.id, ({ group }) => candidateId(candidates.beam, group.dm, faint.sample[group.row]!)),
    timeS: numbers(candidates.timeS, (group) => group.timeS),
    dm: numbers(candidates.dm, (group) => group.dm),
    dmError: numbers(candidates.dmError, (group) => Math.round(group.dmScatter * 1000) / 1000),
    snr: numbers(candidates.snr, (group) => group.snr),
    widthMs: numbers(candidates.widthMs, (group) => Math.round(group.widthS * 1e7) / 1e4),
    events: numbers(candidates.events, (group) => group.events),
    score: numbers(candidates.score, () => 0),
    pulse: numbers(candidates.pulse, () => NO_PULSE),
    accepted: list(candidates.accepted, () => true),
    reason: list(candidates.reason, (claim) => claim.reason),
    source: list(candidates.source, (claim) => claim.source),
    features: spreadFeatures(candidates.features, places, rows),
  };
}
