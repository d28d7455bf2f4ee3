import { mark, release } from "../arena";
import { Column } from "../column";
import { Beam, CHUNK, record } from "./beam";
import { flatten, NONE } from "./disjoint-sets";
import { listPeaks } from "./peak-list";

/** Groups of events. Group i has its brightest at peak[i], and owns members[start[i]] up to members[start[i + 1]]. */
@unmanaged
export class Groups {
  count: i32;
  peak: Column<i32>;
  start: Column<i32>;
  members: Column<i32>;
}

export function createGroups(count: i32, peak: Column<i32>, start: Column<i32>, members: Column<i32>): Groups {
  const groups = record<Groups>();
  groups.count = count;
  groups.peak = peak;
  groups.start = start;
  groups.members = members;
  return groups;
}

function countMembers(peakOf: Column<i32>, start: i32, stop: i32, sizes: Column<i32>): void {
  for (let event = start; event < stop; event++) if (peakOf[event] != NONE) sizes[peakOf[event]]++;
}

function placeMembers(peakOf: Column<i32>, start: i32, stop: i32, next: Column<i32>, members: Column<i32>): void {
  for (let event = start; event < stop; event++) {
    const peak = peakOf[event];
    if (peak == NONE) continue;
    const place = next[peak];
    members[place] = event;
    next[peak] = place + 1;
  }
}

/**
 * Lists the groups that `peakOf` describes: first those whose peak reaches `leastSnr`, then the fainter ones, each
 * part in order of time. Members ascend, so they are in order of trial.
 */
export function collectGroups(beam: Beam, peakOf: Column<i32>, leastSnr: f32): Groups {
  flatten(beam, peakOf);
  const peaks = listPeaks(beam, peakOf, false);
  const groups = createGroups(peaks.count, Column.take<i32>(peaks.count), Column.take<i32>(peaks.count + 1), Column.take<i32>(beam.count));
  const position = mark();
  const next = Column.zeroed<i32>(beam.count);
  for (let start = 0; start < beam.count; start += CHUNK) countMembers(peakOf, start, min(start + CHUNK, beam.count), next);
  let group = 0;
  groups.start[0] = 0;
  for (let faint = 0; faint < 2; faint++) {
    for (let i = 0; i < peaks.count; i++) {
      const peak = peaks.event[i];
      if (i32(beam.snr[peak] < leastSnr) != faint) continue;
      groups.peak[group] = peak;
      groups.start[group + 1] = groups.start[group] + next[peak];
      next[peak] = groups.start[group++];
    }
  }
  for (let start = 0; start < beam.count; start += CHUNK) placeMembers(peakOf, start, min(start + CHUNK, beam.count), next, groups.members);
  release(position);
  return groups;
}

/** Writes the lowest and highest DM and time of a group's events. */
export function measureExtent(beam: Beam, groups: Groups, group: i32, extent: Column<f64>): void {
  const start = groups.start[group];
  const stop = groups.start[group + 1];
  // The second lane holds the time negated, so that one minimum finds both ends.
  let endsS = f64x2.splat(Infinity);
  for (let i = start; i < stop; i++) endsS = f64x2.pmin(endsS, f64x2.mul(f64x2.splat(beam.timeS[groups.members[i]]), f64x2(1, -1)));
  extent[0] = beam.dm[groups.members[start]];
  extent[1] = beam.dm[groups.members[stop - 1]];
  extent[2] = f64x2.extract_lane(endsS, 0);
  extent[3] = -f64x2.extract_lane(endsS, 1);
}

/** The four numbers of `measureExtent` for each of the first `count` groups. */
export function measureExtents(beam: Beam, groups: Groups, count: i32): Column<f64> {
  const extents = Column.take<f64>(4 * count);
  for (let group = 0; group < count; group++) measureExtent(beam, groups, group, extents.from(4 * group));
  return extents;
}

/** The first group whose members are not events of the beam in ascending order, or NONE. Its `start` must be sound. */
export function findBadGroup(beam: Beam, groups: Groups): i32 {
  for (let group = 0; group < groups.count; group++) if (!isSoundGroup(beam, groups, group)) return group;
  return NONE;
}

function isSoundGroup(beam: Beam, groups: Groups, group: i32): bool {
  const members = changetype<Column<u32>>(groups.members);
  const last = groups.start[group + 1] - 1;
  for (let i = groups.start[group]; i < last; i += 4) {
    if (ctz(~i32x4.bitmask(i32x4.lt_u(members.lanes(i), members.lanes(i + 1)))) < min(last - i, 4)) return false;
  }
  return max(members[last], u32(groups.peak[group])) < u32(beam.count);
}
