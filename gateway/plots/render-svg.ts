import { init, use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { chartOption } from "./chart-option.ts";
import type { Figure, Size } from "./figure.ts";

use(SVGRenderer);

/** The size at which a figure is saved. */
export function figureSize({ rows }: Figure): Size {
  const columns = Math.max(...rows.map((plots) => plots.length));
  return { widthPx: 360 + 300 * columns, heightPx: 120 + 320 * rows.length };
}

/** A figure as the text of an SVG file. It needs no browser. */
export function renderSvg(figure: Figure, size = figureSize(figure)): string {
  const chart = init(null, null, { renderer: "svg", ssr: true, width: size.widthPx, height: size.heightPx });
  try {
    chart.setOption(chartOption(figure, size));
    return chart.renderToSVGString();
  } finally {
    chart.dispose();
  }
}
