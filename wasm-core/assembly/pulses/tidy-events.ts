import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { indices, orderOfKeys, risingKey, sortByValue } from "../sort";
import { Beam, CHUNK, record } from "./beam";
import { pick } from "./pick-events";

@unmanaged
class Tidied {
  /** The first event whose DM or time is not finite, or -1. Nothing else is done if there is one. */
  invalid: i32;
  unusable: i32;
  repeated: i32;
  /** 0 if the events were in order already, and all are kept. */
  changed: i32;
}

@inline function isUsable(snr: f32): bool {
  return snr > 0 && snr <= f32.MAX_VALUE;
}

@inline function isFiniteTime(timeS: v128): v128 {
  return f64x2.le(f64x2.abs(timeS), f64x2.splat(f64.MAX_VALUE));
}

/** Whether each event from `start` to `stop` is finite and usable. */
function isSound(beam: Beam, start: i32, stop: i32): bool {
  const dm = beam.dm;
  const timeS = beam.timeS;
  const snr = beam.snr;
  const largest = f32x4.splat(f32.MAX_VALUE);
  for (let i = start; i < stop; i += 4) {
    const finiteTime = i32x4.shuffle(isFiniteTime(timeS.lanes(i)), isFiniteTime(timeS.lanes(i + 2)), 0, 2, 4, 6);
    const finite = v128.and(finiteTime, f32x4.le(f32x4.abs(dm.lanes(i)), largest));
    const usable = v128.and(f32x4.gt(snr.lanes(i), f32x4.splat(0)), f32x4.le(snr.lanes(i), largest));
    // Lanes past `stop` do not count.
    if (ctz(~i32x4.bitmask(v128.and(finite, usable))) < min(stop - i, 4)) return false;
  }
  return true;
}

/** Whether each event from `start` to `stop` strictly follows the one before it. */
function isInOrder(beam: Beam, start: i32, stop: i32): bool {
  const dm = beam.dm;
  const timeS = beam.timeS;
  for (let i = max(start, 1); i < stop; i += 4) {
    const later = i32x4.shuffle(f64x2.gt(timeS.lanes(i), timeS.lanes(i - 1)), f64x2.gt(timeS.lanes(i + 2), timeS.lanes(i + 1)), 0, 2, 4, 6);
    const follows = v128.or(f32x4.gt(dm.lanes(i), dm.lanes(i - 1)), v128.and(f32x4.eq(dm.lanes(i), dm.lanes(i - 1)), later));
    if (ctz(~i32x4.bitmask(follows)) < min(stop - i, 4)) return false;
  }
  return true;
}

function all(beam: Beam, holds: (beam: Beam, start: i32, stop: i32) => bool): bool {
  for (let start = 0; start < beam.count; start += CHUNK) if (!holds(beam, start, min(start + CHUNK, beam.count))) return false;
  return true;
}

function gather<T>(column: Column<T>, order: Column<i32>, count: i32): void {
  const position = mark();
  memory.copy(column.address(0), pick(column, order, count).address(0), usize(count) << alignof<T>());
  release(position);
}

/** Replaces the events from `start` on with those that `order` lists, counted from `start`. */
function reorder(beam: Beam, start: i32, order: Column<i32>, count: i32): void {
  gather(beam.dm.from(start), order, count);
  gather(beam.snr.from(start), order, count);
  gather(beam.timeS.from(start), order, count);
  gather(beam.sample.from(start), order, count);
  gather(beam.downfact.from(start), order, count);
  checkpoint();
}

/** Lists `start` up to `stop` at `order`, and up to three numbers too many. */
function listRun(order: Column<i32>, start: i32, stop: i32): void {
  for (let i = 0; i < stop - start; i += 4) order.setLanes(i, i32x4.add(i32x4.splat(start + i), i32x4(0, 1, 2, 3)));
}

/** Sorts the runs of one DM, which are few: a search writes whole trials, and only their files are out of order. */
function sortByDm(beam: Beam): void {
  const position = mark();
  const starts = Column.take<i32>(beam.count + 1);
  const keys = Column.take<u32>(beam.count);
  let runs = 0;
  let sorted = true;
  for (let start = 0; start < beam.count; start = beam.endOfTrial(start), runs++) {
    starts[runs] = start;
    keys[runs] = risingKey(beam.dm[start]);
    if (runs > 0 && keys[runs] < keys[runs - 1]) sorted = false;
  }
  starts[runs] = beam.count;
  if (!sorted) {
    const runOrder = orderOfKeys(keys, runs);
    const order = changetype<Column<i32>>(keys);
    for (let i = 0, done = 0; i < runs; i++) {
      const run = runOrder[i];
      listRun(order.from(done), starts[run], starts[run + 1]);
      done += starts[run + 1] - starts[run];
    }
    reorder(beam, 0, order, beam.count);
  }
  release(position);
}

/** Sorts one trial by time. Ties go by sample, falling S/N and boxcar, so the input's order never shows. */
function sortTrial(beam: Beam, start: i32, count: i32): void {
  const position = mark();
  const timeS = beam.timeS.from(start);
  const order = indices(count);
  const keys = Column.take<f64>(count);
  sortByValue(order, count, timeS);
  for (let first = 0, last = 1; first < count; first = last++) {
    while (last < count && timeS[order[last]] == timeS[order[first]]) last++;
    if (last - first == 1) continue;
    for (let pass = 0; pass < 3; pass++) {
      for (let i = first; i < last; i++) {
        const event = start + order[i];
        keys[order[i]] = pass == 0 ? f64(beam.downfact[event]) : pass == 1 ? -f64(beam.snr[event]) : f64(beam.sample[event]);
      }
      sortByValue(order.from(first), last - first, keys);
    }
  }
  reorder(beam, start, order, count);
  release(position);
}

@inline function isRepeat(beam: Beam, i: i32): bool {
  return i > 0 && beam.timeS[i] == beam.timeS[i - 1] && beam.dm[i] == beam.dm[i - 1] && beam.sample[i] == beam.sample[i - 1];
}

/** Drops the repeated events, or else the unusable ones, and returns how many went. */
function drop(beam: Beam, repeats: bool): i32 {
  const position = mark();
  const kept = Column.take<i32>(beam.count);
  let count = 0;
  for (let i = 0; i < beam.count; i++) {
    if (repeats ? !isRepeat(beam, i) : isUsable(beam.snr[i])) kept[count++] = i;
  }
  const dropped = beam.count - count;
  if (dropped > 0) reorder(beam, 0, kept, count);
  beam.count = count;
  release(position);
  return dropped;
}

/** Sorts the events by DM and time, in place, and drops those without an S/N and those listed twice. */
export function tidyEvents(beam: Beam): Tidied {
  const result = record<Tidied>();
  result.invalid = -1;
  result.unusable = result.repeated = 0;
  const sound = all(beam, isSound);
  result.changed = i32(!sound || !all(beam, isInOrder));
  if (!result.changed) return result;
  if (!sound) {
    for (let i = 0; i < beam.count; i++) {
      if (isFinite(beam.dm[i]) && isFinite(beam.timeS[i])) continue;
      result.invalid = i;
      return result;
    }
    result.unusable = drop(beam, false);
  }
  sortByDm(beam);
  if (all(beam, isInOrder)) return result;
  for (let start = 0, stop = 0; start < beam.count; start = stop) {
    stop = beam.endOfTrial(start);
    if (!isInOrder(beam, start + 1, stop)) sortTrial(beam, start, stop - start);
  }
  result.repeated = drop(beam, true);
  return result;
}
