import type { Model } from "../../../services/classification/model.ts";
import { invalid } from "../../../services/domain/error.ts";
import { DM_CURVE_COLUMN, FOLDED_FEATURES } from "../../../services/domain/folded.ts";
import { type Column, findColumn } from "../../../services/domain/table.ts";
import type { TableFile } from "../../formats/table/read-table.ts";
import { tell } from "../messages.ts";

/** Finds Lyon's features for a model that knows them by other names, as one trained on HTRU2 does. */
export function foldedColumns({ features, kind, settings }: Model, file: TableFile): Column[] | undefined {
  const lyon = FOLDED_FEATURES.flatMap((name) => findColumn(file, name) ?? []);
  const isFolded = findColumn(file, DM_CURVE_COLUMN) && lyon.length === FOLDED_FEATURES.length;
  if (!isFolded || features.every((name) => findColumn(file, name))) return undefined;
  if (kind !== "") throw invalid(`${file.label}: give a --model that was trained on folded candidates`);

  const hasAll = features.length === lyon.length;
  const places = features.map((name, i) => {
    const [, number] = /^column_(\d+)$/.exec(name) ?? [];
    if (number) return Number(number) - 1;
    const place = FOLDED_FEATURES.indexOf(name.toLowerCase().replace(/_std(ev)?$/, "_sd"));
    return place < 0 && hasAll ? i : place;
  });
  const columns = [...new Set(places)].flatMap((place) => lyon[place] ?? []);
  if (columns.length !== features.length || Number(settings.tableFeatures) > lyon.length) return undefined;
  tell(`The model's ${features.join(", ")} are taken to be ${columns.map(({ name }) => name).join(", ")}.`);
  return columns;
}
