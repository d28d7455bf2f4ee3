import { pick } from "../../services/domain/pick.ts";
import type { PlotData, PlotPoints } from "../../services/domain/plot-data.ts";
import { type Axis, COLOURS, type Points, type Range } from "./figure.ts";

export const DM_LABEL = "DM (pc cm⁻³)";
export const TIME_LABEL = "Time (s)";
export const SNR_LABEL = "S/N";
export const BRIGHT_SNR = 6.5;

/** A candidate, by its peak. */
export interface Peak {
  timeS: number;
  dm: number;
  snr: number;
}

export const ACCEPTED_STYLE = { kind: "points", name: "accepted", colour: COLOURS.vermilion, hollow: true } as const;
export const EVENT_STYLE = { kind: "points", colour: COLOURS.grey, opacity: 0.6 } as const;

/** Grows with the logarithm, or one bright pulse would cover its beam. */
export function dotSizesPx(snr: ArrayLike<number>, smallestPx = 2): Float32Array {
  return Float32Array.from(snr, (value) => smallestPx + Math.min(2.3 * Math.log2(Math.max(value / 5, 1)), 14));
}

/** The range of all the values, wider by `margin` of itself each way. */
export function rangeOf(margin: number, ...columns: ArrayLike<number>[]): Range {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const column of columns) {
    for (let i = 0; i < column.length; i++) {
      if (column[i]! < low) low = column[i]!;
      if (column[i]! > high) high = column[i]!;
    }
  }
  if (low > high) return [0, 1];
  const padding = low < high ? margin * (high - low) : 1;
  return [low - padding, high + padding];
}

/** The events of one pulse: none where `pulse` is not one. */
export function pulsePoints({ pointStart, points }: PlotData, pulse: number): PlotPoints {
  const own = (column: Float32Array) => column.subarray(pointStart[pulse] ?? 0, pointStart[pulse + 1] ?? 0);
  return { offsetS: own(points.offsetS), dm: own(points.dm), snr: own(points.snr) };
}

/** The axes that hold a whole beam. A square-root scale gives low DMs the room that DM plans give them. */
export function beamAxes(plots: PlotData, peaks: readonly Peak[]): { time: Axis; dm: Axis } {
  const ends = plots.events > 0 ? [plots.startTimeS, plots.stopTimeS] : [];
  const [timesS, dms] = [peaks.map(({ timeS }) => timeS), peaks.map(({ dm }) => dm)];
  const [lowDm, highDm] = rangeOf(0, plots.dmHistogram.edges, dms);
  return {
    time: { label: TIME_LABEL, range: rangeOf(0.01, ends, timesS) },
    dm: { label: DM_LABEL, scale: "sqrt", range: [lowDm < 0.1 * highDm ? 0 : 0.98 * lowDm, 1.02 * highDm] },
  };
}

/** The first `count` background events, in time and DM. Those that noise seldom reaches are darker, and on top. */
export function backgroundMarks({ background, startTimeS }: PlotData, count?: number): [Points, Points] {
  const rows = [...background.snr.subarray(0, count).keys()];
  const points = (isBright: boolean) => {
    const kept = rows.filter((row) => background.snr[row]! >= BRIGHT_SNR === isBright);
    const x = kept.map((row) => startTimeS + background.offsetS[row]!);
    return { x, y: pick(background.dm, kept), sizePx: dotSizesPx(pick(background.snr, kept)) };
  };
  return [
    { ...EVENT_STYLE, ...points(false), colour: "#a9b0b8" },
    { ...EVENT_STYLE, ...points(true), colour: "#414b57" },
  ];
}

/** Candidates in time and DM, with marks somewhat larger than their events'. */
export function peakPlaces(peaks: readonly Peak[], smallestPx: number) {
  const snr = peaks.map((peak) => peak.snr);
  return { x: peaks.map(({ timeS }) => timeS), y: peaks.map(({ dm }) => dm), sizePx: dotSizesPx(snr, smallestPx) };
}
