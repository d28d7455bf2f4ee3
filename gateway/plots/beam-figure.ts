import type { Histogram, PlotData } from "../../services/domain/plot-data.ts";
import {
  ACCEPTED_STYLE,
  BRIGHT_SNR,
  backgroundMarks,
  beamAxes,
  EVENT_STYLE,
  type Peak,
  peakPlaces,
  pulsePoints,
  rangeOf,
  SNR_LABEL,
} from "./event-marks.ts";
import { type Axis, COLOURS, type Figure, type Line, type Plot } from "./figure.ts";

const MOST_PULSE_POINTS = 30_000;
const REJECTED_STYLE = { kind: "points", name: "rejected", colour: COLOURS.blue, shape: "triangle" } as const;

export interface BeamCandidates {
  accepted: readonly Peak[];
  rejected: readonly Peak[];
  /** Places in the plot data. */
  acceptedPulses: readonly number[];
}

/** An outline, in which empty bins stand at `floor`. */
function bars({ edges, heights }: Histogram, floor: number): Line {
  const x = Array.from(heights).flatMap((_, bin) => [edges[bin]!, edges[bin + 1]!]);
  const y = x.map((_, i) => Math.max(heights[i >> 1]!, floor));
  return { kind: "line", x, y, colour: COLOURS.blue, filled: true, widthPx: 1 };
}

function histograms({ snrHistogram, dmHistogram }: PlotData, dm: Axis, snr: Axis): Plot[] {
  const most = 10 ** Math.ceil(Math.log10(Math.max(10, ...snrHistogram.heights)));
  return [
    { x: snr, y: { label: "Events", scale: "log", range: [0.6, most] }, marks: [bars(snrHistogram, 0.6)] },
    { x: dm, y: { label: "Events per DM trial" }, marks: [bars(dmHistogram, 0)] },
  ];
}

function snrAgainstDm(plots: PlotData, { accepted, rejected, acceptedPulses }: BeamCandidates, x: Axis, y: Axis): Plot {
  const inPulses = { x: [] as number[], y: [] as number[] };
  for (const pulse of acceptedPulses) {
    if (inPulses.x.length > MOST_PULSE_POINTS) break;
    const { dm, snr } = pulsePoints(plots, pulse);
    inPulses.x.push(...dm);
    inPulses.y.push(...snr);
  }
  const places = (peaks: readonly Peak[]) => ({ x: peaks.map(({ dm }) => dm), y: peaks.map(({ snr }) => snr) });
  return {
    x,
    y,
    marks: [
      { ...EVENT_STYLE, x: plots.background.dm, y: plots.background.snr, sizePx: 2 },
      { ...REJECTED_STYLE, ...places(rejected), name: undefined, sizePx: 5 },
      { kind: "points", ...inPulses, colour: COLOURS.vermilion, sizePx: 2 },
      { ...ACCEPTED_STYLE, ...places(accepted), name: undefined },
    ],
  };
}

/** The plot of PRESTO's single-pulse search: two histograms and S/N against DM, above DM against time. */
export function beamFigure(name: string, plots: PlotData, candidates: BeamCandidates): Figure {
  const { accepted, rejected } = candidates;
  const peaks = [...accepted, ...rejected];
  const { time, dm } = beamAxes(plots, peaks);
  const [lowest, highest] = rangeOf(
    0,
    plots.snrHistogram.edges,
    peaks.map(({ snr }) => snr),
  );
  const snr: Axis = { label: SNR_LABEL, scale: "sqrt", range: [Math.max(0.98 * lowest, 0), 1.06 * highest] };

  const shown = plots.background.snr.length;
  const counts = [shown, plots.events].map((count) => count.toLocaleString("en"));
  const events = `${shown < plots.events ? counts.join(" of ") : counts[0]} events, sized by S/N`;
  const [faint, bright] = backgroundMarks(plots);
  const marks = [
    { ...faint, name: events },
    { ...bright, name: `S/N ${BRIGHT_SNR} or more` },
    { ...REJECTED_STYLE, ...peakPlaces(rejected, 6), opacity: 0.7 },
    { ...ACCEPTED_STYLE, ...peakPlaces(accepted, 11) },
  ];
  return {
    title: name,
    rows: [
      [...(plots.events > 0 ? histograms(plots, dm, snr) : []), snrAgainstDm(plots, candidates, dm, snr)],
      [{ x: time, y: dm, marks }],
    ],
    heights: [0.75, 1.4],
  };
}
