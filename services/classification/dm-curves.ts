import { PulsiftError } from "../domain/error.ts";
import { DM_CURVE_COLUMN, dmCurveKinds, isDmFeature, USUAL_DM_CURVE } from "../domain/folded.ts";
import { findColumn, type Table } from "../domain/table.ts";
import type { Model } from "./model.ts";

const FOLDED = "folded:";

/** The `kind` of a model that learns `features` of this table: its DM curves, if it has them and they are used. */
export function foldedKind(table: Table, features: readonly string[]): string {
  const kinds = dmCurveKinds(table);
  return kinds.length > 0 && features.some(isDmFeature) ? FOLDED + kinds.join("+") : "";
}

export interface ForeignCurves {
  rows: number[];
  cause: string;
}

/** The rows whose kind of DM curve the model has not learnt. If that is all of them, the table is refused. */
export function foreignCurves({ kind, features }: Model, table: Table): ForeignCurves {
  const stated = findColumn(table, DM_CURVE_COLUMN)?.texts ?? [];
  const isFolded = kind.startsWith(FOLDED);
  const mayUseCurves = isFolded || (stated.length > 0 && !features.every((name) => /^profile/i.test(name)));
  if (!mayUseCurves) return { rows: [], cause: "" };

  const learnt = isFolded ? kind.slice(FOLDED.length).split("+") : [USUAL_DM_CURVE];
  const curves = stated.length > 0 ? stated : [USUAL_DM_CURVE];
  const rows = [...curves.keys()].filter((row) => !learnt.includes(curves[row]!));
  const found = [...new Set(rows.map((row) => curves[row]))].join(", ");
  const assumed =
    isFolded && stated.length > 0 ? "" : ` (a table with no ${DM_CURVE_COLUMN} column counts as ${USUAL_DM_CURVE})`;
  const cause = `the model has learnt DM curves of the kind ${learnt.join(", ")}, not ${found}, and their scales differ${assumed}. Train one on such candidates, or on the profile's four features alone.`;
  if (rows.length === curves.length) throw new PulsiftError("failed_precondition", cause);
  return { rows, cause };
}
