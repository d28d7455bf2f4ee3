import { beamFigure } from "../plots/beam-figure.ts";
import type { Figure } from "../plots/figure.ts";
import { foldedFigure } from "../plots/folded-figure.ts";
import { pulseFigure } from "../plots/pulse-figure.ts";
import { idsOf, numbersOf } from "./entries.ts";
import type { Entry, Part, Run } from "./run.ts";

/** The figure of a beam, among whose candidates are `entries`. */
export function figureOfBeam(name: string, part: Part, entries: readonly Entry[], withRejected: boolean) {
  if (!part.beam) return undefined;
  const { plots, pulse } = part.beam;
  const accepted = entries.filter((entry) => entry.accepted);
  const ids = new Set(accepted.map(({ id }) => id));
  return beamFigure(name, plots, {
    accepted,
    // Where the search listed only candidates, the rejected ones are all the background that there is.
    rejected: withRejected || plots.events === 0 ? entries.filter((entry) => !entry.accepted) : [],
    acceptedPulses: idsOf(part).flatMap((id, row) => (ids.has(id) ? [pulse[row]!] : [])),
  });
}

/** The figure of one of `entries`, the candidates of a part. Undefined where the part holds nothing to draw. */
export function figureOfCandidate(run: Run, entry: Entry, part: Part, entries: readonly Entry[]): Figure | undefined {
  const row = idsOf(part).indexOf(entry.id);
  if (row < 0) return undefined;
  const value = (name: string) => numbersOf(part, name)[row] ?? Number.NaN;
  if (!part.beam) return foldedFigure({ id: entry.id, fold: part.folds?.[row], value }, run.featurePlots ?? []);
  const fit = { snr: value("fit_snr"), widthMs: value("fit_width_ms"), dm: value("snr_peak_dm") };
  return pulseFigure(
    part.beam.plots,
    { ...entry, events: value("events"), pulse: part.beam.pulse[row]!, fit },
    entries,
  );
}
