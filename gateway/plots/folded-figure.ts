import { DM_LABEL, rangeOf } from "./event-marks.ts";
import { COLOURS, type Figure, type Plot } from "./figure.ts";

/** What a folded candidate's file holds to look at. */
export interface Fold {
  /** From 0 to 1. */
  profile: Float32Array;
  /** Empty where the file has no DM curve. */
  dmCurve: { dm: Float32Array; height: Float32Array; measure: string };
}

export interface FoldedRow {
  id: string;
  fold: Fold | undefined;
  /** The number in one of its columns. */
  value(column: string): number;
}

/** Over two turns, so that no peak is cut in two. */
function profilePlot({ profile }: Fold): Plot {
  const y = [...profile, ...profile];
  return {
    x: { label: "Phase (turns)", range: [0, 2] },
    y: { label: "Intensity (scaled to 0..1)", range: [-0.03, 1.03] },
    marks: [{ kind: "line", x: y.map((_, bin) => (bin + 0.5) / profile.length), y, widthPx: 1.3 }],
  };
}

function dmPlots({ dmCurve: { dm, height, measure } }: Fold, bestDm: number): Plot[] {
  if (dm.length === 0) return [];
  const range = rangeOf(0.05, height);
  const marks = [
    { kind: "line", x: dm, y: height, widthPx: 1.3 },
    { kind: "line", x: [bestDm, bestDm], y: range, dashed: true, widthPx: 1 },
  ] as const;
  return [{ x: { label: DM_LABEL, range: rangeOf(0, dm) }, y: { label: measure, range }, marks }];
}

/** A folded candidate's profile and DM curve, above its place in `featurePlots`. Undefined where it has neither. */
export function foldedFigure({ id, fold, value }: FoldedRow, featurePlots: readonly Plot[]): Figure | undefined {
  const style = {
    kind: "points",
    name: "this candidate",
    colour: COLOURS.vermilion,
    shape: "diamond",
    sizePx: 14,
  } as const;
  const places = featurePlots.map((plot) => ({
    ...plot,
    marks: [...plot.marks, { ...style, x: [value(plot.x.label)], y: [value(plot.y.label)] }],
  }));
  const rows = [fold ? [profilePlot(fold), ...dmPlots(fold, value("dm"))] : [], places].filter(
    ({ length }) => length > 0,
  );
  return rows.length > 0 ? { title: id, rows } : undefined;
}
