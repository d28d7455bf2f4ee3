import type { SourceSettings } from "../domain/sources.ts";
import type { Detection } from "./detection.ts";
import { DM_SIGMAS, describeGroup, dmSigmas, groupByDm } from "./group-by-dm.ts";
import type { Draft, Scene } from "./scene.ts";
import { isInPhase, isSecure, proven, timeGroup, timePulses } from "./time-group.ts";

// As many periodic sources as this can be told apart at one DM.
const ROUNDS = 3;
// A group that has grown by this factor is timed again.
const WORTH_RETIMING = 1.2;
// A repeater's bursts drift down the band, which moves the DM of each one's peak by about this share.
const BURST_DM_SHARE = 0.004;
// The Earth's motion changes a period by this share.
const DOPPLER = 1e-4;
// Until a follow-up's source shows a pulse, its width is unknown, and its DM is taken to be good to 1%.
const EXPECTED_DM_SHARE = 0.01;

/** The source that a follow-up expects, with the pulses at its DM. It stands even where there are none. */
function expectedSource(pulses: Detection[], dm: number): Draft {
  const dmError = EXPECTED_DM_SHARE * dm + 0.1;
  const empty = { pulses: [], dm, dmError, dmScatter: 0, widthS: 0 };
  const own = pulses.filter((pulse) => dmSigmas(empty, pulse) <= DM_SIGMAS);
  return { ...(own.length > 0 ? describeGroup(own) : empty), expected: true };
}

/** A second window in phase, such as an interpulse, is no second source. */
function isComponent(main: Draft, other: Draft): boolean {
  const [a, b] = [main.ephemeris!, other.ephemeris!];
  const turns = Math.max(1, Math.round(b.periodS / a.periodS));
  const samePeriod = Math.abs(b.periodS - turns * a.periodS) <= 5 * Math.hypot(turns * a.periodErrorS, b.periodErrorS);
  return samePeriod && Math.abs(main.dm - other.dm) <= DM_SIGMAS * Math.hypot(main.dmScatter, other.dmScatter);
}

/** Moves the free pulses that are in phase with a group to it. Its phase vouches for those further off in DM. */
function gather(scene: Scene, group: Draft, free: Set<Detection>): Draft {
  const pulses = [...free].filter(
    (pulse) => dmSigmas(group, pulse) <= 2 * DM_SIGMAS && isInPhase(scene, group, group.ephemeris!, pulse),
  );
  for (const pulse of pulses) free.delete(pulse);
  if (pulses.length === 0) return { ...group, pulses };
  const whole: Draft = { ...group, ...describeGroup(pulses) };
  const ephemeris =
    !group.expected && pulses.length > WORTH_RETIMING * group.pulses.length
      ? proven(timePulses(scene, whole))
      : undefined;
  // An ephemeris holds at the DM that it was found at.
  return isSecure(ephemeris) ? { ...whole, ephemeris } : { ...whole, dm: group.dm };
}

/**
 * Parts a beam's accepted pulses into sources. A periodic one takes only what is in phase, and the rest are grouped
 * again, so that two sources whose DMs overlap each get their own period.
 */
export function draftSources(scene: Scene, pulses: Detection[], settings: SourceSettings): Draft[] {
  const { dm, periodS, periodErrorS = 0 } = settings;
  const free = new Set(pulses);
  const drafts: Draft[] = [];
  if (dm !== undefined) {
    const expected = expectedSource(pulses, dm);
    const given = periodS === undefined ? undefined : { periodS, errorS: Math.hypot(periodErrorS, DOPPLER * periodS) };
    // A period that does not fit may be mistyped, or another source's.
    expected.ephemeris = (given && timeGroup(scene, expected, given)) ?? timeGroup(scene, expected);
    if (!expected.ephemeris) for (const pulse of expected.pulses) free.delete(pulse);
    drafts.push(expected.ephemeris ? gather(scene, expected, free) : expected);
  }

  for (let round = 0, before = -1; round < ROUNDS && free.size !== before; round++) {
    before = free.size;
    for (const group of groupByDm([...free]).sort((a, b) => b.pulses.length - a.pulses.length)) {
      scene.checkpoint();
      if (!group.pulses.every((pulse) => free.has(pulse))) continue;
      const draft: Draft = { ...group };
      draft.ephemeris = timeGroup(scene, draft);
      if (!draft.ephemeris) continue;
      const gathered = gather(scene, draft, free);
      const main = drafts.find((other) => other.ephemeris && isComponent(other, gathered));
      if (main) main.pulses = main.pulses.concat(gathered.pulses);
      else drafts.push(gathered);
    }
  }

  // What is out of phase at a source's DM is most likely still its own.
  const strays = [...free].filter((pulse) => {
    const [nearest] = drafts.toSorted((a, b) => dmSigmas(a, pulse) - dmSigmas(b, pulse));
    return !(nearest && dmSigmas(nearest, pulse) <= DM_SIGMAS && nearest.pulses.push(pulse));
  });
  return [...drafts, ...groupByDm(strays, BURST_DM_SHARE)];
}
