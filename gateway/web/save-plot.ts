import { invalid, PulsiftError } from "../../services/domain/error.ts";
import { DM_LABEL, TIME_LABEL } from "../plots/event-marks.ts";
import type { Figure, Range } from "../plots/figure.ts";
import { writeFigure } from "../plots/write-figure.ts";
import { zoomFigure } from "../plots/zoom.ts";
import { entriesOf } from "./entries.ts";
import { figureOfBeam, figureOfCandidate } from "./part-figures.ts";
import { openPlots, type PlotsFile } from "./plots-file.ts";

export interface PlotFlags {
  out: string;
  beam?: string;
  candidate?: string;
  rejected?: boolean;
  dm?: Range;
  time?: Range;
}

function candidateFigure(plots: PlotsFile, id: string): Figure {
  const { parts, kind, best } = plots.run;
  for (const [index, { name }] of parts.entries()) {
    // A pulse's id starts with its beam's name.
    if (kind === "pulses" && !id.startsWith(name)) continue;
    const part = plots.part(index);
    const entries = entriesOf(part, index);
    const entry = entries.find((candidate) => candidate.id === id);
    if (!entry) continue;
    const figure = figureOfCandidate(plots.run, entry, part, entries);
    if (figure) return figure;
    throw invalid(`--candidate: ${id} is a row of a table, which holds no profile. Give cluster the candidate files.`);
  }
  throw new PulsiftError("not_found", `--candidate: there is no ${id}.${best[0] ? ` The best is ${best[0].id}.` : ""}`);
}

function beamFigure(plots: PlotsFile, name: string | undefined, withRejected = false): Figure {
  const { parts, kind, best } = plots.run;
  if (kind === "folded") throw invalid("folded candidates have no beam to plot: give --candidate");
  const index = name === undefined ? (best[0]?.part ?? 0) : parts.findIndex((part) => part.name === name);
  if (!parts[index]) {
    const some = parts.slice(0, 5).map((part) => part.name);
    throw new PulsiftError("not_found", `--beam: no such beam. The run has ${parts.length}: ${some.join(", ")}…`);
  }
  const part = plots.part(index);
  return figureOfBeam(parts[index].name, part, entriesOf(part, index), withRejected)!;
}

/** Saves the figure that the page shows of a candidate or a beam. */
export async function savePlot(folder: string, { out, beam, candidate, rejected, dm, time }: PlotFlags): Promise<void> {
  const plots = openPlots(folder);
  try {
    const figure = candidate === undefined ? beamFigure(plots, beam, rejected) : candidateFigure(plots, candidate);
    const ranges = new Map([
      [DM_LABEL, dm],
      [TIME_LABEL, time],
    ]);
    await writeFigure(
      out,
      zoomFigure(figure, ({ label }) => ranges.get(label)),
    );
  } finally {
    plots.close();
  }
}
