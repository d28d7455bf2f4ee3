import { type ECharts, init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fromChart, toChart } from "../../plots/axis-option.ts";
import { chartOption } from "../../plots/chart-option.ts";
import type { Plot, Range } from "../../plots/figure.ts";
import { significant } from "./format.ts";

use(CanvasRenderer);

const LEAST_DRAG_PX = 6;
const GRID = { gridIndex: 0 };

type Pixel = [x: number, y: number];

/** How many pixels a place on the plot lies from a click. */
export type Distance = (x: number, y: number) => number;

interface Props {
  plot: Plot;
  heightPx: number;
  /** A drag that is thin one way gives no range that way. */
  onZoom?(x: Range | undefined, y: Range | undefined): void;
  onReset?(): void;
  onPick?(distance: Distance): void;
}

/** One plot on a canvas, drawn once it has scrolled into view. */
export function PlotView({ plot, heightPx, onZoom, onReset, onPick }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<ECharts | undefined>(undefined);
  const [widthPx, setWidthPx] = useState(0);
  const [drag, setDrag] = useState<{ from: Pixel; to: Pixel }>();
  const [readout, setReadout] = useState("");

  useLayoutEffect(() => {
    const element = holder.current!;
    const resized = new ResizeObserver(() => setWidthPx(element.clientWidth));
    const seen = new IntersectionObserver((changes) => changes.at(-1)?.isIntersecting && resized.observe(element));
    seen.observe(element);
    return () => {
      seen.disconnect();
      resized.disconnect();
      chart.current?.dispose();
    };
  }, []);

  useEffect(() => {
    if (widthPx === 0 || !holder.current) return;
    const size = { width: widthPx, height: heightPx };
    chart.current ??= init(holder.current, null, size);
    if (chart.current.getWidth() !== widthPx || chart.current.getHeight() !== heightPx) chart.current.resize(size);
    chart.current.setOption(chartOption({ rows: [[plot]] }, { widthPx, heightPx }), true);
  }, [plot, widthPx, heightPx]);

  function pixelOf({ clientX, clientY }: PointerEvent): Pixel {
    const { left, top } = holder.current!.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  const isOnPlot = (event: PointerEvent) => Boolean(onZoom && chart.current?.containPixel(GRID, pixelOf(event)));
  const valuesAt = (pixel: Pixel) =>
    chart.current!.convertFromPixel(GRID, pixel).map((place, way) => fromChart(way === 0 ? plot.x : plot.y, place));

  function release(from: Pixel, to: Pixel, drawn: ECharts): void {
    const [x, y] = [0, 1].map((way): Range | undefined => {
      const ends = [valuesAt(from)[way]!, valuesAt(to)[way]!];
      return Math.abs(to[way]! - from[way]!) < LEAST_DRAG_PX ? undefined : [Math.min(...ends), Math.max(...ends)];
    });
    if (x || y) onZoom?.(x, y);
    else
      onPick?.((atX, atY) => {
        const [left = 0, top = 0] = drawn.convertToPixel(GRID, [toChart(plot.x, atX), toChart(plot.y, atY)]);
        return Math.hypot(left - to[0], top - to[1]);
      });
  }

  return (
    <div
      class={onZoom ? "plot zoomable" : "plot"}
      role="img"
      aria-label={`${plot.y.label} against ${plot.x.label}`}
      style={{ height: `${heightPx}px` }}
      onPointerDown={(event) => {
        if (event.button !== 0 || !isOnPlot(event)) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ from: pixelOf(event), to: pixelOf(event) });
      }}
      onPointerMove={(event) => {
        if (drag) setDrag({ ...drag, to: pixelOf(event) });
        setReadout(
          isOnPlot(event)
            ? valuesAt(pixelOf(event))
                .map((value) => significant(value, 5))
                .join(", ")
            : "",
        );
      }}
      onPointerLeave={() => setReadout("")}
      onPointerCancel={() => setDrag(undefined)}
      onPointerUp={(event) => {
        if (drag) release(drag.from, pixelOf(event), chart.current!);
        setDrag(undefined);
      }}
      onDblClick={onReset}
    >
      <div class="canvas" ref={holder} />
      <span class="readout">{readout}</span>
      {drag && (
        <div
          class="drag"
          style={{
            left: `${Math.min(drag.from[0], drag.to[0])}px`,
            top: `${Math.min(drag.from[1], drag.to[1])}px`,
            width: `${Math.abs(drag.to[0] - drag.from[0])}px`,
            height: `${Math.abs(drag.to[1] - drag.from[1])}px`,
          }}
        />
      )}
    </div>
  );
}
