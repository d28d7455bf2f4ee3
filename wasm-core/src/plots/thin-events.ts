import type { Core } from "../core.ts";

type Kernels = Record<
  "measureRanges" | "countEvents" | "pickBackground" | "pickMembers" | "gatherPoints",
  (...values: number[]) => void
>;

/** At least one event, and the pulses that they form, whose indices have been checked. */
export interface EventsToThin {
  events: { timeS: Float64Array; dm: Float32Array; snr: Float32Array };
  trialStart: Uint32Array;
  peak: Uint32Array;
  memberStart: Uint32Array;
  members: Uint32Array;
}

export interface Thinning {
  backgroundPoints: number;
  pulsePoints: number;
  trials: number;
  trialsInBin: number;
  /** At most 256 bins, from the lowest and highest S/N. */
  snrEdges(lowest: number, highest: number): Float32Array;
}

/** Picks the events to draw, of the whole beam and of each pulse, and counts all of them by S/N and DM. */
export function thinEvents(core: Core, input: EventsToThin, thinning: Thinning) {
  const { events, peak, memberStart, members } = input;
  const count = events.snr.length;
  if (count === 0 || [events.timeS, events.dm].some(({ length }) => length !== count))
    throw new RangeError("thinEvents: the events' columns must be of one length, and not empty");
  const pointStart = new Uint32Array(peak.length + 1);
  for (let pulse = 0; pulse < peak.length; pulse++) {
    const size = memberStart[pulse + 1]! - memberStart[pulse]!;
    if (!(size >= 0 && memberStart[pulse + 1]! <= members.length)) throw new RangeError("thinEvents: bad memberStart");
    pointStart[pulse + 1] = pointStart[pulse]! + Math.min(size, thinning.pulsePoints);
  }

  return core.run("plots", "thinEvents", (kernels: Kernels, heap) => {
    const [timeS, dm, snr] = [heap.put(events.timeS), heap.put(events.dm), heap.put(events.snr)];
    const trial = heap.take(Uint32Array, count);
    const trialOf = heap.view(Uint32Array, trial, count);
    for (let i = 0; i < thinning.trials; i++) trialOf.fill(i, input.trialStart[i], input.trialStart[i + 1]);
    const ranges = heap.take(Float64Array, 4);
    kernels.measureRanges(count, timeS, snr, ranges);
    const [startTimeS = 0, stopTimeS = 0, lowestSnr = 0, highestSnr = 0] = heap.get(Float64Array, ranges, 4);

    const { trials, trialsInBin } = thinning;
    const snrEdges = thinning.snrEdges(lowestSnr, highestSnr);
    const [snrBins, dmBins] = [snrEdges.length - 1, Math.ceil(trials / trialsInBin)];
    const [snrCounts, dmCounts] = [heap.take(Uint32Array, snrBins), heap.take(Uint32Array, dmBins)];
    kernels.countEvents(count, snr, trial, heap.put(snrEdges), snrBins, snrCounts, trialsInBin, dmBins, dmCounts);

    /** Picks events, then gathers them: the run from each of `starts` is timed from its own origin. */
    function points(starts: Uint32Array, originS: (run: number) => number, pick: (picked: number) => void) {
      const total = starts.at(-1)!;
      const take = () => heap.take(Float32Array, total);
      const get = (address: number) => heap.get(Float32Array, address, total);
      const [picked, toOffsetS, toDm, toSnr] = [take(), take(), take(), take()];
      pick(picked);
      for (let run = 0; run + 1 < starts.length; run++)
        kernels.gatherPoints(
          picked,
          starts[run]!,
          starts[run + 1]!,
          originS(run),
          timeS,
          dm,
          snr,
          toOffsetS,
          toDm,
          toSnr,
        );
      return { offsetS: get(toOffsetS), dm: get(toDm), snr: get(toSnr) };
    }

    const kept = Math.min(count, thinning.backgroundPoints);
    return {
      startTimeS,
      stopTimeS,
      snrEdges,
      snrCounts: heap.get(Uint32Array, snrCounts, snrBins),
      dmCounts: heap.get(Uint32Array, dmCounts, dmBins),
      background: points(
        Uint32Array.of(0, kept),
        () => startTimeS,
        (picked) => kernels.pickBackground(count, timeS, snr, trial, startTimeS, stopTimeS, trials, kept, picked),
      ),
      pointStart,
      points: points(
        pointStart,
        (pulse) => events.timeS[peak[pulse]!]!,
        (picked) =>
          kernels.pickMembers(snr, peak.length, heap.put(memberStart), heap.put(members), heap.put(pointStart), picked),
      ),
    };
  });
}
