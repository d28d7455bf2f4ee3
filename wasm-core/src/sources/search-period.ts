import type { Core } from "../core.ts";

// The kernel works down from the longest gap by halves, which must come to an end.
const LONGEST_SPAN_S = 1e12;

interface Kernels {
  searchPeriod(...args: number[]): number;
}

export interface PeriodSearch {
  /** Ascending. */
  timeS: Float64Array;
  /** What each pulse's own width adds to the variance of its time. */
  varianceS2: Float64Array;
  /** Each time's chance of having nothing to do with the period. */
  doubt: Float64Array;
  /** The arrivals to start from. Unless a period is given, each stands for the gap to the next. */
  anchors: Int32Array;
  /** The usual width of a pulse. */
  widthS: number;
  shortestS: number;
  given?: { periodS: number; errorS: number } | undefined;
}

export interface FoundPeriod {
  /** The time of one turn. */
  epochS: number;
  periodS: number;
  /** The scatter of the pulses in phase, to a factor of two. */
  jitterS: number;
  /** At most this often would unrelated times fit some period as well. */
  falseAlarm: number;
  /** The chance that the true period is another, such as half of this one. */
  rivalShare: number;
}

/** The period that makes the arrival times likeliest, if any makes them likelier than chance does. */
export function searchPeriod(core: Core, search: PeriodSearch): FoundPeriod | undefined {
  const { timeS, varianceS2, doubt, anchors, widthS, shortestS, given } = search;
  const count = timeS.length;
  const lastAnchor = count - (given ? 1 : 2);
  if (varianceS2.length !== count || doubt.length !== count || anchors.some((at) => at < 0 || at > lastAnchor))
    throw new RangeError("searchPeriod: the columns and anchors do not fit each other");
  if (anchors.length === 0 || !(shortestS > 0) || !(timeS[count - 1]! - timeS[0]! < LONGEST_SPAN_S)) return undefined;

  return core.run("sources", "searchPeriod", (kernels: Kernels, heap) => {
    const result = heap.take(Float64Array, 5);
    const columns = [heap.put(timeS), heap.put(varianceS2), heap.put(doubt), count, heap.put(anchors), anchors.length];
    if (!kernels.searchPeriod(...columns, widthS, shortestS, given?.periodS ?? 0, given?.errorS ?? 0, result))
      return undefined;
    const out = heap.view(Float64Array, result, 5);
    return { epochS: out[0]!, periodS: out[1]!, jitterS: out[2]!, falseAlarm: out[3]!, rivalShare: out[4]! };
  });
}
