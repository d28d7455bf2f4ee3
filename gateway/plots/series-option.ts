import type { SeriesOption } from "echarts";
import { toChart } from "./axis-option.ts";
import type { Axis, Boxes, Line, Mark, Plot, Points } from "./figure.ts";

function isInside({ range }: Axis, value: number): boolean {
  return Number.isFinite(value) && (!range || (value >= range[0] && value <= range[1]));
}

// A series of one size is drawn as a single path, many times faster than point by point.
function pointSeries({ x, y, sizePx = 6, shape, hollow, opacity = 1 }: Points, plot: Plot, colour: string) {
  const bySize = new Map<number, number[]>();
  for (let i = 0; i < x.length; i++) {
    if (!isInside(plot.x, x[i]!) || !isInside(plot.y, y[i]!)) continue;
    const size = typeof sizePx === "number" ? sizePx : Math.round(sizePx[i]!);
    if (!bySize.has(size)) bySize.set(size, []);
    bySize.get(size)!.push(toChart(plot.x, x[i]!), toChart(plot.y, y[i]!));
  }
  return [...bySize].map(
    ([symbolSize, pairs]): SeriesOption => ({
      type: "scatter",
      data: Float64Array.from(pairs),
      dimensions: ["x", "y"],
      large: true,
      largeThreshold: 200,
      progressive: 0,
      symbol: shape,
      symbolSize,
      itemStyle: hollow
        ? { color: "transparent", borderColor: colour, borderWidth: 1.4, opacity }
        : { color: colour, opacity },
    }),
  );
}

function lineSeries({ x, y, dashed, filled, widthPx = 1.8 }: Line, plot: Plot, colour: string): SeriesOption {
  return {
    type: "line",
    data: Array.from(x, (value, i) => [toChart(plot.x, value), toChart(plot.y, y[i]!)]),
    symbol: "none",
    progressive: 0,
    color: colour,
    lineStyle: { width: widthPx, type: dashed ? "dashed" : "solid" },
    ...(filled && { areaStyle: { opacity: 0.3, origin: "start" } }),
  };
}

function quartiles(sample: ArrayLike<number>): number[] {
  const sorted = Float64Array.from(sample).filter(Number.isFinite).sort();
  if (sorted.length === 0) return [];
  return [0, 0.25, 0.5, 0.75, 1].map((share) => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)]!;
    return below + (place % 1) * (sorted[Math.ceil(place)]! - below);
  });
}

function boxSeries({ samples }: Boxes, colour: string): SeriesOption {
  return { type: "boxplot", data: samples.map(quartiles), itemStyle: { color: `${colour}40`, borderColor: colour } };
}

/** The chart's series for one mark. */
export function seriesOptions(mark: Mark, plot: Plot, colour: string): SeriesOption[] {
  if (mark.kind === "points") return pointSeries(mark, plot, colour);
  return [mark.kind === "line" ? lineSeries(mark, plot, colour) : boxSeries(mark, colour)];
}
