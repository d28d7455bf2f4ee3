import { DM_LABEL, rangeOf } from "./event-marks.ts";
import { COLOURS, type Figure, type Plot } from "./figure.ts";

/** What a folded candidate's file holds to look at. */
export interface Fold {
  profile: Float32Array;
  /** Empty where the file has no DM curve. */
  dmCurve: { dm: Float32Array; height: Float32Array; measure: string };
}

/** A folded candidate's profile, over two turns so that no peak is cut in two, and its DM curve. */
export function foldedFigure(title: string, { profile, dmCurve }: Fold, bestDm: number): Figure {
  const y = [...profile, ...profile];
  const plots: Plot[] = [
    {
      x: { label: "Phase (turns)", range: [0, 2] },
      y: { label: "Intensity (arbitrary)" },
      marks: [{ kind: "line", x: y.map((_, bin) => (bin + 0.5) / profile.length), y, widthPx: 1.3 }],
    },
  ];
  if (dmCurve.dm.length > 0) {
    const range = rangeOf(0.05, dmCurve.height);
    plots.push({
      x: { label: DM_LABEL, range: rangeOf(0, dmCurve.dm) },
      y: { label: dmCurve.measure, range },
      marks: [
        { kind: "line", x: dmCurve.dm, y: dmCurve.height, widthPx: 1.3 },
        { kind: "line", x: [bestDm, bestDm], y: range, colour: COLOURS.vermilion, dashed: true, widthPx: 1 },
      ],
    });
  }
  return { title, rows: [plots] };
}
