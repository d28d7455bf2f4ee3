import type { EChartsOption, SeriesOption, YAXisComponentOption } from "echarts";
import { BoxplotChart, LineChart, ScatterChart } from "echarts/charts";
import { GridSimpleComponent, LegendPlainComponent, TitleComponent } from "echarts/components";
import { use } from "echarts/core";
import { axisOption } from "./axis-option.ts";
import { COLOURS, type Figure, type Plot, type Size } from "./figure.ts";
import { seriesOptions } from "./series-option.ts";

use([BoxplotChart, LineChart, ScatterChart, GridSimpleComponent, LegendPlainComponent, TitleComponent]);

const PALETTE = Object.values(COLOURS);
const MARGIN_PX = { left: 62, right: 16, top: 10, bottom: 44 };
const LINE_PX = 20;
const HEADING_PX = 30;
const LEGEND_STYLES = { points: {}, line: { itemStyle: { opacity: 0 } }, boxes: { icon: "rect" } };

function panelOption(plot: Plot, index: number, left: number, top: number, { widthPx, heightPx }: Size) {
  const marks = plot.marks.map((mark, i) => {
    const series = seriesOptions(mark, plot, mark.colour ?? PALETTE[i % PALETTE.length]!);
    const place = { name: mark.name, xAxisIndex: index, yAxisIndex: index, z: 2 + i, silent: true };
    return { mark, series: series.map((one) => ({ ...one, ...place }) as SeriesOption) };
  });
  const entries = marks.flatMap(({ mark, series }) =>
    mark.name && series.length > 0 ? [{ name: mark.name, ...LEGEND_STYLES[mark.kind] }] : [],
  );
  const width = widthPx - MARGIN_PX.left - MARGIN_PX.right;
  const legendLines = Math.ceil(entries.reduce((sum, { name }) => sum + 6.2 * name.length + 30, 0) / width);
  const titlePx = plot.title ? LINE_PX : 0;
  const abovePx = MARGIN_PX.top + titlePx + legendLines * LINE_PX;
  const height = heightPx - abovePx - MARGIN_PX.bottom;
  const corner = { left: left + MARGIN_PX.left, top: top + 4, padding: 0 };
  return {
    title: { ...corner, text: plot.title ?? "", textStyle: { fontSize: 13, color: COLOURS.black } },
    legend: {
      ...corner,
      top: corner.top + titlePx,
      width,
      data: entries,
      itemWidth: 16,
      itemHeight: 9,
      selectedMode: false,
      textStyle: { color: COLOURS.black },
    },
    grid: { left: corner.left, top: top + abovePx, width, height, outerBoundsMode: "none" as const },
    xAxis: { ...axisOption(plot.x, width, 26), gridIndex: index },
    yAxis: { ...axisOption(plot.y, height, 46), gridIndex: index } as YAXisComponentOption,
    series: marks.flatMap(({ series }) => series),
  };
}

/** A figure as ECharts takes it. */
export function chartOption({ title, rows, heights = rows.map(() => 1) }: Figure, size: Size): EChartsOption {
  const headingPx = title ? HEADING_PX : 0;
  const above = (row: number) => heights.slice(0, row).reduce((sum, height) => sum + height, 0);
  const usualPx = (size.heightPx - headingPx) / above(rows.length);
  let index = 0;
  const panels = rows.flatMap((plots, row) => {
    const widthPx = size.widthPx / plots.length;
    const [top, heightPx] = [headingPx + above(row) * usualPx, heights[row]! * usualPx];
    return plots.map((plot, column) => panelOption(plot, index++, column * widthPx, top, { widthPx, heightPx }));
  });
  const heading = { text: title ?? "", left: 8, top: 4, textStyle: { fontSize: 15, color: COLOURS.black } };
  return {
    animation: false,
    backgroundColor: "#fff",
    // All three have the same metrics, so a layout holds with whichever is there.
    textStyle: { fontFamily: "Arimo, Liberation Sans, Arial, sans-serif" },
    title: [heading, ...panels.map((panel) => panel.title)],
    legend: panels.map((panel) => panel.legend),
    grid: panels.map((panel) => panel.grid),
    xAxis: panels.map((panel) => panel.xAxis),
    yAxis: panels.map((panel) => panel.yAxis),
    series: panels.flatMap((panel) => panel.series),
  };
}
