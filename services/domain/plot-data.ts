import type * as pb from "../../proto/generated/pulsift/v1/plots_pb.ts";
import type { Plain } from "./plain.ts";

export type PlotData = Plain<pb.PlotData>;
export type PlotPoints = Plain<pb.PlotPoints>;
export type Histogram = Plain<pb.Histogram>;

/** The plot data of a beam that has no events, or of which none was asked. */
export function emptyPlotData(): PlotData {
  const none = () => new Float32Array(0);
  const points = () => ({ offsetS: none(), dm: none(), snr: none() });
  const histogram = () => ({ edges: none(), heights: none() });
  return {
    events: 0,
    startTimeS: 0,
    stopTimeS: 0,
    background: points(),
    snrHistogram: histogram(),
    dmHistogram: histogram(),
    pointStart: new Uint32Array(0),
    points: points(),
    sweepSPerDm: 0,
    bins: {
      start: new Uint32Array(0),
      startDm: none(),
      stopDm: none(),
      startSnr: none(),
      stopSnr: none(),
      trend: new Uint32Array(0),
    },
  };
}
