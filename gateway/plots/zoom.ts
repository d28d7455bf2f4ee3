import type { Axis, Figure, Range } from "./figure.ts";

/** A figure in which each axis has the range that `rangeFor` gives it, if any. */
export function zoomFigure(figure: Figure, rangeFor: (axis: Axis) => Range | undefined): Figure {
  const zoom = (axis: Axis) => ({ ...axis, range: rangeFor(axis) ?? axis.range });
  const rows = figure.rows.map((plots) => plots.map((plot) => ({ ...plot, x: zoom(plot.x), y: zoom(plot.y) })));
  return { ...figure, rows };
}
