import { createEvents, type Events } from "../../services/domain/beam.ts";
import { type Candidates, NO_PULSE } from "../../services/domain/candidates.ts";
import { pickRows } from "../../services/domain/pick.ts";
import type { Pulses } from "../../services/domain/pulses.ts";
import { firstAtLeast } from "../../services/domain/sorted.ts";

export interface MemberEvents {
  members: Events;
  memberStart: Uint32Array;
}

export const noMemberEvents = (): MemberEvents => ({ members: createEvents(0), memberStart: new Uint32Array(0) });

/** Each candidate's events. Of a faint group that a source claimed, only the brightest is known. */
export function memberEvents({ events, members, memberStart }: Pulses, { pulse, dm, timeS }: Candidates): MemberEvents {
  const count = events.dm.length;
  const rows = new Uint32Array(members.length + pulse.length);
  const start = new Uint32Array(pulse.length + 1);
  pulse.forEach((index, row) => {
    // Events are sorted by DM and then time.
    const order = (at: number) => events.dm[at]! - dm[row]! || events.timeS[at]! - timeS[row]!;
    const own =
      index === NO_PULSE
        ? [firstAtLeast(count, order, 0)].filter((at) => at < count)
        : members.subarray(memberStart[index], memberStart[index + 1]);
    rows.set(own, start[row]);
    start[row + 1] = start[row]! + own.length;
  });
  return { members: pickRows(events, rows.subarray(0, start.at(-1))), memberStart: start };
}
