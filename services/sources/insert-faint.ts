import { type Candidates, candidateId, NO_PULSE } from "../domain/candidates.ts";
import type { FaintGroups } from "../domain/pulses.ts";
import { firstAtLeast } from "../domain/sorted.ts";
import { numberColumn, type Table } from "../domain/table.ts";
import type { Detection } from "./detection.ts";

export interface FaintClaim {
  group: Detection;
  reason: string;
  source: string;
}

function spread(column: Float64Array, from: Int32Array, merged: Float64Array): Float64Array {
  for (let to = 0; to < from.length; to++) merged[to] = from[to]! < 0 ? Number.NaN : column[from[to]!]!;
  return merged;
}

/** A hundred columns share one buffer, which is far cheaper to make, to collect and to send to another thread. */
function spreadFeatures({ columns }: Table, from: Int32Array): Table {
  const values = new Float64Array(columns.length * from.length);
  const part = (i: number) => values.subarray(i * from.length, (i + 1) * from.length);
  return { columns: columns.map(({ name, numbers }, i) => numberColumn(name, spread(numbers, from, part(i)))) };
}

/** Makes accepted candidates of faint groups, each in its place in time. They have no features, and no score but 0. */
export function insertFaint(candidates: Candidates, faint: FaintGroups, unsorted: FaintClaim[]): Candidates {
  if (unsorted.length === 0) return candidates;
  const claims = unsorted.toSorted((a, b) => a.group.timeS - b.group.timeS);
  const count = candidates.id.length;
  const places = claims.map(({ group }) => firstAtLeast(count, (row) => candidates.timeS[row]!, group.timeS));

  // The row of each merged row or, counted down from -1, its claim.
  const from = new Int32Array(count + claims.length);
  for (let to = 0, row = 0, claim = 0; to < from.length; to++) from[to] = places[claim] === row ? -++claim : row++;

  function numbers<Column extends Float32Array | Float64Array | Uint32Array>(
    column: Column,
    of: (group: Detection) => number,
  ): Column {
    const merged = new (column.constructor as new (length: number) => Column)(from.length);
    for (let to = 0; to < from.length; to++) {
      merged[to] = from[to]! < 0 ? of(claims[~from[to]!]!.group) : column[from[to]!]!;
    }
    return merged;
  }
  function list<Item>(column: Item[], of: (claim: FaintClaim) => Item): Item[] {
    return Array.from(from, (row) => (row < 0 ? of(claims[~row]!) : column[row]!));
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
    features: spreadFeatures(candidates.features, from),
  };
}
