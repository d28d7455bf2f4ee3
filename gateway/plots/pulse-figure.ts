import type { PlotData, PlotPoints } from "../../services/domain/plot-data.ts";
import {
  ACCEPTED_STYLE,
  backgroundMarks,
  beamAxes,
  DM_LABEL,
  dotSizesPx,
  EVENT_STYLE,
  type Peak,
  peakPlaces,
  pulsePoints,
  rangeOf,
  SNR_LABEL,
} from "./event-marks.ts";
import { type Axis, COLOURS, type Figure, type Line, type Plot, type Range } from "./figure.ts";

const PLACE_POINTS = 12_000;
const CURVE_POINTS = 241;
const TRENDS = [
  { name: "falling bin", colour: COLOURS.purple },
  { name: "flat bin", colour: COLOURS.orange },
  { name: "rising bin", colour: COLOURS.green },
];

export interface Pulse extends Peak {
  id: string;
  widthMs: number;
  events: number;
  /** Its place in the plot data. */
  pulse: number;
  fit: { snr: number; widthMs: number; dm: number };
}

type Neighbour = Peak & { accepted: boolean };

/** Cordes and McLaughlin's loss of S/N, (sqrt(pi) / 2) erf(z) / z: the mean of a Gaussian from 0 to z. */
function response(z: number): number {
  const [steps, end] = [24, Math.min(z, 4)];
  let sum = 0;
  for (let step = 0.5; step < steps; step++) sum += Math.exp(-(((step * end) / steps) ** 2));
  return (sum / steps) * (z > end ? end / z : 1);
}

function fittedCurve({ fit }: Pulse, sweepSPerDm: number, [low, high]: Range): Line[] {
  if (!(fit.snr > 0 && fit.widthMs > 0 && sweepSPerDm > 0)) return [];
  const x = Array.from({ length: CURVE_POINTS }, (_, i) => low + ((high - low) * i) / (CURVE_POINTS - 1));
  const y = x.map((dm) => fit.snr * response((0.8326 * Math.abs(dm - fit.dm) * sweepSPerDm) / (fit.widthMs / 1000)));
  return [{ kind: "line", name: "fit", x, y, colour: COLOURS.black, dashed: true, widthPx: 1.4 }];
}

/** D-RAPID's bins, each as its fitted line. */
function binLines({ bins }: PlotData, { pulse }: Pulse): Line[] {
  const lines = TRENDS.map((style) => ({
    kind: "line" as const,
    ...style,
    x: [] as number[],
    y: [] as number[],
    widthPx: 2.4,
  }));
  for (let bin = bins.start[pulse] ?? 0; bin < (bins.start[pulse + 1] ?? 0); bin++) {
    lines[bins.trend[bin]!]?.x.push(bins.startDm[bin]!, bins.stopDm[bin]!, Number.NaN);
    lines[bins.trend[bin]!]?.y.push(bins.startSnr[bin]!, bins.stopSnr[bin]!, Number.NaN);
  }
  return lines.filter(({ x }) => x.length > 0).reverse();
}

/** The background events within `reachS` of a pulse and in a range of DM, timed from its peak. */
function eventsNear({ background, startTimeS }: PlotData, { timeS }: Pulse, reachS: number, [low, high]: Range) {
  const near = { offsetS: [] as number[], dm: [] as number[], snr: [] as number[] };
  for (const [i, dm] of background.dm.entries()) {
    const offsetS = startTimeS + background.offsetS[i]! - timeS;
    if (Math.abs(offsetS) > reachS || dm < low || dm > high) continue;
    near.offsetS.push(offsetS);
    near.dm.push(dm);
    near.snr.push(background.snr[i]!);
  }
  return near;
}

function closeUps(plots: PlotData, pulse: Pulse): Plot[] {
  const members = pulsePoints(plots, pulse.pulse);
  const peak = { offsetS: Float32Array.of(0), dm: Float32Array.of(pulse.dm), snr: Float32Array.of(pulse.snr) };
  const own: PlotPoints = members.dm.length > 0 ? members : peak;
  // At least the DMs over which a pulse of this width would fade, or a few events would seem to fill the plot.
  const fadeDm = Math.min((2 * pulse.widthMs) / 1000 / plots.sweepSPerDm || 1, pulse.dm + 10);
  // The faint tails of a very bright pulse would squeeze its peak into a line.
  const bodyDms = own.dm.filter((_, i) => own.snr[i]! >= 0.15 * pulse.snr);
  const [lowDm, highDm] = rangeOf(0.2, bodyDms, [pulse.dm - fadeDm, pulse.dm + fadeDm]);
  const range: Range = [Math.max(lowDm, 0), highDm];
  const dm: Axis = { label: DM_LABEL, range };
  const shownOffsetsS = own.offsetS.filter((_, i) => own.dm[i]! >= lowDm && own.dm[i]! <= highDm);
  const extentS = Math.max(...shownOffsetsS.map(Math.abs), (2 * pulse.widthMs) / 1000, 0.01);
  const [during, around] = [eventsNear(plots, pulse, extentS, range), eventsNear(plots, pulse, 4 * extentS, range)];
  const [lowSnr, highSnr] = rangeOf(0.08, own.snr, during.snr, [plots.snrHistogram.edges[0]!, pulse.fit.snr]);
  const inMs = (offsetS: ArrayLike<number>) => Array.from(offsetS, (value) => 1000 * value);
  const name = own.dm.length < pulse.events ? `${own.dm.length} of its ${pulse.events} events` : "its events";
  const style = { kind: "points", name, colour: COLOURS.blue, opacity: 0.85 } as const;
  return [
    {
      x: dm,
      y: { label: SNR_LABEL, range: [Math.max(lowSnr, 0), highSnr] },
      marks: [
        { ...EVENT_STYLE, x: during.dm, y: during.snr, sizePx: 3 },
        { ...style, name: undefined, x: own.dm, y: own.snr, sizePx: 5 },
        ...fittedCurve(pulse, plots.sweepSPerDm, range),
        ...binLines(plots, pulse),
      ],
    },
    {
      x: { label: "Time from the peak (ms)", range: [-4000 * extentS, 4000 * extentS] },
      y: dm,
      marks: [
        {
          ...EVENT_STYLE,
          name: "events",
          x: inMs(around.offsetS),
          y: around.dm,
          sizePx: dotSizesPx(around.snr, 3),
        },
        { ...style, x: inMs(own.offsetS), y: own.dm, sizePx: dotSizesPx(own.snr, 4) },
      ],
    },
  ];
}

function placeInBeam(plots: PlotData, pulse: Pulse, candidates: readonly Neighbour[]): Plot {
  const { time, dm } = beamAxes(plots, candidates);
  const others =
    plots.events > 0 ? backgroundMarks(plots, PLACE_POINTS) : [{ ...EVENT_STYLE, ...peakPlaces(candidates, 4) }];
  const accepted = candidates.filter((candidate) => candidate.accepted);
  const cross = { x: [...time.range!, Number.NaN, pulse.timeS, pulse.timeS], y: [pulse.dm, pulse.dm, 0, ...dm.range!] };
  return {
    x: time,
    y: dm,
    marks: [
      ...others,
      { ...ACCEPTED_STYLE, ...peakPlaces(accepted, 9) },
      { kind: "line", name: "this candidate", ...cross, colour: COLOURS.blue, widthPx: 1 },
    ],
  };
}

/** A candidate's S/N against DM and its close-up in DM and time, above its place among its beam's `candidates`. */
export function pulseFigure(plots: PlotData, pulse: Pulse, candidates: readonly Neighbour[]): Figure {
  const place = [placeInBeam(plots, pulse, candidates)];
  if (plots.events === 0) return { title: pulse.id, rows: [place] };
  return { title: pulse.id, rows: [closeUps(plots, pulse), place], heights: [1.1, 0.85] };
}
