import { Column } from "../column";
import { Beam, CHUNK } from "./beam";

/** Marks an event that belongs to no group, or a link that leads nowhere. */
export const NONE = -1;

/** The root of an item's set, where each item points to its parent and a root to itself. */
@inline export function rootOf(parent: Column<i32>, item: i32): i32 {
  let up = parent[item];
  while (up != item) {
    const above = parent[up];
    parent[item] = above;
    item = up;
    up = above;
  }
  return item;
}

/** Joins two sets of events, given by their roots. The root of a set is always its brightest event. */
@inline export function joinRoots(beam: Beam, parent: Column<i32>, a: i32, b: i32): void {
  if (beam.outshines(a, b)) parent[b] = a;
  else parent[a] = b;
}

function flattenRange(parent: Column<i32>, start: i32, stop: i32): void {
  for (let i = start; i < stop; i++) if (parent[i] != NONE) parent[i] = rootOf(parent, parent[parent[parent[i]]]);
}

function jumpRange(parent: Column<i32>, start: i32, stop: i32): void {
  for (let i = stop - 1; i >= start; i--) if (parent[i] != NONE) parent[i] = parent[parent[i]];
}

/** Points each event straight at its root. */
export function flatten(beam: Beam, parent: Column<i32>): void {
  // Paths mostly run one way through the trials, so a sweep each way leaves the search for roots nothing to do.
  for (let stop = beam.count; stop > 0; stop -= CHUNK) jumpRange(parent, max(stop - CHUNK, 0), stop);
  for (let start = 0; start < beam.count; start += CHUNK) flattenRange(parent, start, min(start + CHUNK, beam.count));
}
