import { type Candidates, candidateId, NO_PULSE } from "../domain/candidates.ts";
import type { FaintGroups } from "../domain/pulses.ts";
import { firstAtLeast } from "../domain/sorted.ts";
import { numberColumn } from "../domain/table.ts";
import type { Detection } from "./detection.ts";

export interface FaintClaim {
  group: Detection;
  reason: string;
  source: string;
}

/** Makes accepted candidates of faint groups, each in its place in time. They have no features, and no score but 0. */
export function insertFaint(candidates: Candidates, faint: FaintGroups, unsorted: FaintClaim[]): Candidates {
  if (unsorted.length === 0) return candidates;
  const claims = unsorted.toSorted((a, b) => a.group.timeS - b.group.timeS);
  const count = candidates.id.length;
  const places = claims.map(({ group }) => firstAtLeast(count, (row) => candidates.timeS[row]!, group.timeS));

  function numbers<Column extends Float32Array | Float64Array | Uint32Array>(
    column: Column,
    of: (group: Detection) => number,
  ): Column {
    const merged = new (column.constructor as new (length: number) => Column)(count + claims.length);
    merged.set(column);
    for (let claim = claims.length - 1, end = count; claim >= 0; end = places[claim--]!) {
      merged.copyWithin(places[claim]! + claim + 1, places[claim]!, end);
      merged[places[claim]! + claim] = of(claims[claim]!.group);
    }
    return merged;
  }
  function list<Item>(column: Item[], of: (claim: FaintClaim) => Item): Item[] {
    const parts = claims.map((claim, at) => [of(claim)].concat(column.slice(places[at], places[at + 1])));
    return [column.slice(0, places[0])].concat(parts).flat() as Item[];
  }

  const missing = () => Number.NaN;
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
    features: {
      columns: candidates.features.columns.map((column) => numberColumn(column.name, numbers(column.numbers, missing))),
    },
  };
}
