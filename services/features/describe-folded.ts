import { invalid } from "../domain/error.ts";
import { DM_CURVE_COLUMN, DM_CURVES, FOLDED_FEATURES, type FoldedCandidate } from "../domain/folded.ts";
import { extent, mean, variance } from "../domain/moments.ts";
import { numberColumn, type Table, textColumn } from "../domain/table.ts";

const PROFILE_PEAK = 255;

/** Mean, standard deviation, skewness and excess kurtosis. A flat curve has neither of the last two: they are 0. */
function moments(values: Float64Array): number[] {
  if (values.length === 0) return new Array(4).fill(Number.NaN);
  const centre = mean(values);
  const sd = Math.sqrt(variance(values, centre));
  if (sd === 0) return [centre, 0, 0, 0];
  let [cubes, fourths] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const z = (values[i]! - centre) / sd;
    cubes += z * z * z;
    fourths += z * z * z * z;
  }
  return [centre, sd, cubes / values.length, fourths / values.length - 3];
}

function describe({ profile, dmCurve, dmCurveKind }: FoldedCandidate, index: number): number[] {
  const refuse = (cause: string) => invalid(`candidates[${index}].${cause}`);
  if (profile.length === 0 || !profile.every(Number.isFinite)) throw refuse("profile: give finite numbers");
  if (!dmCurve.every(Number.isFinite)) throw refuse("dm_curve: give finite numbers");
  const kinds: string[] = DM_CURVES.filter((kind) => kind !== "none");
  if (dmCurve.length > 0 && !kinds.includes(dmCurveKind)) throw refuse(`dm_curve_kind: give ${kinds.join(" or ")}`);
  const [low, high] = extent(profile);
  const scaled = profile.map((value) => (high > low ? ((value - low) / (high - low)) * PROFILE_PEAK : 0));
  return [...moments(scaled), ...moments(dmCurve)];
}

/** A row for each candidate, with the eight features of Lyon et al. (2016). */
export function describeFolded(candidates: FoldedCandidate[]): Table {
  const rows = candidates.map(describe);
  const fact = (name: string, key: "periodS" | "dm" | "raDeg" | "decDeg") =>
    numberColumn(name, new Float64Array(candidates.map((candidate) => candidate[key] ?? Number.NaN)));
  const names = candidates.map(({ name }) => name);
  const kinds = candidates.map(({ dmCurve, dmCurveKind }) => (dmCurve.length > 0 ? dmCurveKind : "none"));
  return {
    columns: [
      textColumn("file", names),
      fact("period_s", "periodS"),
      fact("dm", "dm"),
      ...FOLDED_FEATURES.map((name, i) => numberColumn(name, new Float64Array(rows.map((row) => row[i]!)))),
      fact("ra_deg", "raDeg"),
      fact("dec_deg", "decDeg"),
      textColumn(DM_CURVE_COLUMN, kinds),
    ],
  };
}
