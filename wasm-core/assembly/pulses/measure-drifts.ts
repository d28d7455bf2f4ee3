import { Column } from "../column";
import { Beam } from "./beam";
import { Groups } from "./collect-groups";
import { createProfile, fillProfile, Profile } from "./profile";

/**
 * How a profile's events move in time, over the points that reach `leastSnr`. Writes the seconds by which they come
 * earlier for each unit of DM, their scatter about that line, and the standard deviation of their DMs.
 */
export function fitDrift(beam: Beam, profile: Profile, leastSnr: f32, drift: Column<f64>): void {
  const topS = beam.timeS[profile.event[profile.top]];
  const topDm = profile.dm[profile.top];
  let n = 0.0, x = 0.0, y = 0.0, xx = 0.0, xy = 0.0, yy = 0.0;
  for (let i = 0; i < profile.count; i++) {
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

/** The three numbers of `fitDrift` for each group. */
export function measureDrifts(beam: Beam, groups: Groups): Column<f64> {
  const drifts = Column.take<f64>(3 * groups.count);
  const profile = createProfile(beam);
  for (let group = 0; group < groups.count; group++) {
    fillProfile(beam, groups, group, profile);
    fitDrift(beam, profile, 0, drifts.from(3 * group));
  }
  return drifts;
}
