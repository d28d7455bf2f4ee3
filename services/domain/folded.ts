import type * as pb from "../../proto/generated/pulsift/v1/folded_pb.ts";
import type { Plain } from "./plain.ts";
import { findColumn, type Table } from "./table.ts";

export type FoldedCandidate = Plain<pb.FoldedCandidate>;

/** Lyon's eight features, in the order of HTRU2's columns. */
export const FOLDED_FEATURES = ["profile", "dm"].flatMap((curve) =>
  ["mean", "sd", "skewness", "kurtosis"].map((moment) => `${curve}_${moment}`),
);

/** The text column that says what each row's `dm_` features were taken from. */
export const DM_CURVE_COLUMN = "dm_curve";

/**
 * The kinds of DM curve. Each has a scale of its own, so the features of one say nothing of another's.
 * - htru2: S/N at every trial of the search, scaled to 0..255.
 * - hits: S/N at only the trials in which the search found the candidate.
 * - chi2: reduced chi-square at 100 DMs.
 */
export const DM_CURVES = ["htru2", "hits", "chi2", "none"] as const;

type DmCurveKind = (typeof DM_CURVES)[number];

/** What the public tables have, and so what a table or model that does not say is taken to have. */
export const USUAL_DM_CURVE: DmCurveKind = "htru2";

/** The kinds of DM curve that a table says its rows have. */
export function dmCurveKinds(table: Table): string[] {
  return [...new Set(findColumn(table, DM_CURVE_COLUMN)?.texts)].sort();
}

export function isDmFeature(name: string): boolean {
  return FOLDED_FEATURES.indexOf(name.toLowerCase()) >= FOLDED_FEATURES.length / 2;
}
