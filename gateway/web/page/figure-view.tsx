import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { DM_LABEL, SNR_LABEL, TIME_LABEL } from "../../plots/event-marks.ts";
import type { Axis, Figure, Plot, Range } from "../../plots/figure.ts";
import { zoomFigure } from "../../plots/zoom.ts";
import type { Entry } from "../run.ts";
import { type Distance, PlotView } from "./plot-view.tsx";
import { saveFigure } from "./save-figure.ts";

const ROW_PX = 290;
const PICK_PX = 14;
const FIELD_OF_AXIS = new Map<string, "dm" | "snr" | "timeS">([
  [DM_LABEL, "dm"],
  [SNR_LABEL, "snr"],
  [TIME_LABEL, "timeS"],
]);

/** Axes that show the same span of the same quantity zoom together. */
const linkOf = ({ label, range }: Axis) => `${label} ${range}`;

function nearest(entries: readonly Entry[], plot: Plot, distance: Distance): Entry | undefined {
  const [x, y] = [FIELD_OF_AXIS.get(plot.x.label), FIELD_OF_AXIS.get(plot.y.label)];
  if (!x || !y) return undefined;
  let [best, least]: [Entry | undefined, number] = [undefined, PICK_PX];
  for (const entry of entries) {
    const away = distance(entry[x], entry[y]);
    if (away < least) [best, least] = [entry, away];
  }
  return best;
}

interface Props {
  figure: Figure;
  /** The candidates that a click can open. */
  picks?: { entries: readonly Entry[]; open(entry: Entry): void };
  /** Further controls. */
  children?: ComponentChildren;
}

/** A figure that can be zoomed and saved. The zoom lasts until the title changes. */
export function FigureView({ figure, picks, children }: Props) {
  const [zoom, setZoom] = useState<{ title?: string; ranges: Map<string, Range> }>();
  const ranges = zoom?.title === figure.title ? zoom?.ranges : undefined;
  const shown = useMemo(() => zoomFigure(figure, (axis) => ranges?.get(linkOf(axis))), [figure, ranges]);

  function zoomTo(plot: Plot, x: Range | undefined, y: Range | undefined): void {
    const next = new Map(ranges);
    if (x) next.set(linkOf(plot.x), x);
    if (y) next.set(linkOf(plot.y), y);
    setZoom({ title: figure.title, ranges: next });
  }

  return (
    <figure>
      {figure.rows.map((plots, row) => (
        <div class="plots" key={row}>
          {plots.map((plot, column) => (
            <PlotView
              key={column}
              plot={shown.rows[row]![column]!}
              heightPx={Math.round(ROW_PX * (figure.heights?.[row] ?? 1))}
              onZoom={(x, y) => zoomTo(plot, x, y)}
              onReset={() => setZoom(undefined)}
              onPick={(distance) => {
                const entry = picks && nearest(picks.entries, plot, distance);
                if (entry) picks.open(entry);
              }}
            />
          ))}
        </div>
      ))}
      <figcaption>
        <span class="quiet">Drag to zoom.{picks && " Click a candidate to open it."}</span>
        {children}
        <button type="button" disabled={!ranges} onClick={() => setZoom(undefined)}>
          Reset zoom
        </button>
        <button type="button" onClick={() => saveFigure(shown, "png")}>
          Save PNG
        </button>
        <button type="button" onClick={() => saveFigure(shown, "svg")}>
          Save SVG
        </button>
      </figcaption>
    </figure>
  );
}
