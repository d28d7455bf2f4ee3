import type { FoldedCandidate } from "../../../services/domain/folded.ts";
import { extent } from "../../../services/domain/moments.ts";
import type { Fold } from "../../plots/folded-figure.ts";
import { createReadBuffer } from "../events/input-file.ts";
import { foldedFormat } from "./format-of.ts";
import { readFolded } from "./read-folded.ts";

// More would not show in a plot, and would swell the report.
const MOST_POINTS = 256;
const MEASURES = new Map([
  ["htru2", "S/N (scaled to 0..255)"],
  ["hits", "S/N"],
  ["chi2", "Reduced χ²"],
]);

/** The place of the highest value in each of at most MOST_POINTS equal runs. */
function peaksOfRuns(values: Float64Array): number[] {
  const runs = Math.min(values.length, MOST_POINTS);
  return Array.from({ length: runs }, (_, run) => {
    let peak = Math.floor((run * values.length) / runs);
    for (let i = peak + 1; i < Math.floor(((run + 1) * values.length) / runs); i++)
      if (values[i]! > values[peak]!) peak = i;
    return peak;
  });
}

function foldOf({ profile, dmTrials, dmCurve, dmCurveKind }: FoldedCandidate): Fold {
  const at = (values: Float64Array, places: number[]) => Float32Array.from(places, (place) => values[place]!);
  const trials = peaksOfRuns(dmCurve);
  const [low, high] = extent(profile);
  const scaled = profile.map((value) => (value - low) / (high - low || 1));
  return {
    profile: at(scaled, peaksOfRuns(scaled)),
    dmCurve: { dm: at(dmTrials, trials), height: at(dmCurve, trials), measure: MEASURES.get(dmCurveKind) ?? "" },
  };
}

/** What there is to draw of each file. A table may name files that are gone or of other kinds: they give nothing. */
export async function readFolds(paths: string[]): Promise<(Fold | undefined)[]> {
  const buffer = createReadBuffer();
  const folds = [];
  for (const path of paths)
    folds.push(foldedFormat(path) ? await readFolded(path, buffer).then(foldOf, () => undefined) : undefined);
  return folds;
}
