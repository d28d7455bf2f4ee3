import { Column } from "../column";
import { Beam, record } from "./beam";
import { Groups } from "./collect-groups";

/** A group's S/N against DM: its brightest event in each trial that it reaches, in order of DM. */
@unmanaged
export class Profile {
  count: i32;
  event: Column<i32>;
  dm: Column<f32>;
  snr: Column<f32>;
  /** The number of the group's events in each point's trial. */
  events: Column<i32>;
  /** The point of the group's peak. */
  top: i32;
}

/** Room for the profile of any group of the beam. */
export function createProfile(beam: Beam): Profile {
  const profile = record<Profile>();
  profile.event = Column.take<i32>(beam.trialCount);
  profile.dm = Column.take<f32>(beam.trialCount);
  profile.snr = Column.take<f32>(beam.trialCount);
  profile.events = Column.take<i32>(beam.trialCount);
  return profile;
}

export function fillProfile(beam: Beam, groups: Groups, group: i32, profile: Profile): void {
  const members = groups.members;
  const peakDm = beam.dm[groups.peak[group]];
  const stop = groups.start[group + 1];
  let count = 0;
  profile.top = 0;
  for (let i = groups.start[group]; i < stop; count++) {
    const first = i;
    let best = members[i++];
    const dm = beam.dm[best];
    for (; i < stop && beam.dm[members[i]] == dm; i++) if (beam.snr[members[i]] > beam.snr[best]) best = members[i];
    if (dm == peakDm) profile.top = count;
    profile.event[count] = best;
    profile.dm[count] = dm;
    profile.snr[count] = beam.snr[best];
    profile.events[count] = i - first;
  }
  profile.count = count;
}

/** The point farthest from the top, on one side, that reaches `leastSnr`. */
export function farthest(profile: Profile, direction: i32, leastSnr: f32): i32 {
  let point = direction < 0 ? 0 : profile.count - 1;
  while (point != profile.top && profile.snr[point] < leastSnr) point -= direction;
  return point;
}
