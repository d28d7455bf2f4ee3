import { Column } from "../column";
import { indices, sortByValue } from "../sort";
import { Beam } from "./beam";
import { Groups } from "./collect-groups";
import { createProfile, fillProfile, Profile } from "./profile";

// Groups this close in time share one vote, or a radar's thousands would settle it.
const CELL_S: f64 = 0.25;

/**
 * How the points from `first` to `last` that reach `leastSnr` move in time. Writes the seconds by which they come
 * earlier for each unit of DM, their scatter about that line, and the standard deviation of their DMs.
 */
export function fitDrift(beam: Beam, profile: Profile, first: i32, last: i32, leastSnr: f32, drift: Column<f64>): void {
  const topS = beam.timeS[profile.event[profile.top]];
  const topDm = profile.dm[profile.top];
  let n = 0.0, x = 0.0, y = 0.0, xx = 0.0, xy = 0.0, yy = 0.0;
  for (let i = first; i <= last; i++) {
    if (profile.snr[i] < leastSnr) continue;
    const dm = f64(profile.dm[i] - topDm);
    const earlyS = topS - beam.timeS[profile.event[i]];
    n++;
    x += dm;
    y += earlyS;
    xx += dm * dm;
    xy += dm * earlyS;
    yy += earlyS * earlyS;
  }
  const spread = xx - (x * x) / n;
  const slope = spread > 0 ? (xy - (x * y) / n) / spread : 0;
  drift[0] = slope;
  drift[1] = sqrt(max(yy - (y * y) / n - slope * slope * spread, 0) / n);
  drift[2] = sqrt(max(spread, 0) / n);
}

/** Writes a group's drift, and returns how well it tells the beam's. */
function vote(beam: Beam, groups: Groups, group: i32, profile: Profile, drift: Column<f64>): f64 {
  drift[0] = 0;
  if (groups.start[group + 1] - groups.start[group] < 3) return 0;
  fillProfile(beam, groups, group, profile);
  fitDrift(beam, profile, 0, profile.count - 1, 0, drift);
  // A group must move by a good part of its width to tell its slope. One that moves by many widths and
  // does not fade is narrow in frequency, and its slope is that of its own channel.
  const widths = (drift[2] * drift[0]) / f64(beam.widthS[groups.peak[group]]);
  return widths > 0 && widths <= 3 ? min(widths, 0.5) : 0;
}

/** The weighted median of the drifts of groups that are in order of time, or 0 if none tells. */
export function measureDrift(beam: Beam, groups: Groups): f64 {
  const drifts = Column.take<f64>(groups.count + 2);
  const weights = Column.take<f64>(groups.count);
  const profile = createProfile(beam);
  let total = 0.0;
  for (let first = 0, stop = 1; first < groups.count; first = stop++) {
    const cell = floor(beam.timeS[groups.peak[first]] / CELL_S);
    while (stop < groups.count && floor(beam.timeS[groups.peak[stop]] / CELL_S) == cell) stop++;
    for (let group = first; group < stop; group++) {
      weights[group] = vote(beam, groups, group, profile, drifts.from(group)) / f64(stop - first);
      total += weights[group];
    }
  }
  const order = indices(groups.count);
  sortByValue(order, groups.count, drifts);
  for (let place = 0, below = 0.0; total > 0 && place < groups.count; place++) {
    below += weights[order[place]];
    if (below >= total / 2) return drifts[order[place]];
  }
  return 0;
}
