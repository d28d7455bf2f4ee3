import type { Model } from "../../../services/classification/model.ts";
import { invalid } from "../../../services/domain/error.ts";
import { DM_CURVE_COLUMN, FOLDED_FEATURES } from "../../../services/domain/folded.ts";
import { type Column, findColumn } from "../../../services/domain/table.ts";
import { featuresOf } from "../../formats/table/features-of.ts";
import type { TableFile } from "../../formats/table/read-table.ts";
import { requireColumn } from "../../formats/table/read-table.ts";
import type { ClassifyFlags } from "../commands/classify.ts";
import { tell } from "../messages.ts";

/** Finds Lyon's features for a model that knows them by other names, as one trained on HTRU2 does. */
function foldedColumns({ features, kind, settings }: Model, file: TableFile): Column[] | undefined {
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

function expectCount(file: TableFile, wanted: unknown, found: Column[]): Column[] {
  if (found.length === wanted) return found;
  throw invalid(
    `${file.label}: the model needs ${wanted} feature columns, and there are ${found.length}. Name them with --columns.`,
  );
}

/** The columns that stand for a model's features: by name, unless the model or the table has none. */
export function columnsFor(model: Model, file: TableFile, { columns, labelColumn }: ClassifyFlags): Column[] {
  const named = (names: string[]) => names.map((name) => requireColumn(file, name));
  const { importedFrom, tableFeatures } = model.settings;
  if (columns) return expectCount(file, model.features.length, named(columns));
  const folded = foldedColumns(model, file);
  if (folded) return folded;
  if (file.hasHeader && !importedFrom) return named(model.features);

  const { features, notices } = featuresOf(file, { labelColumn, lastIsLabel: "if-binary" });
  tell(...notices);
  if (importedFrom) {
    const first = expectCount(file, model.features.length, features.slice(0, model.features.length));
    tell(`The model names no features. It is given, in this order: ${first.map(({ name }) => name).join(", ")}.`);
    return first;
  }
  // Only the count of unnamed columns can show that they are not the model's. A last one too many is the label.
  const byPlace = named(model.features);
  const hasLabel = features.length - 1 === tableFeatures && features.at(-1) === file.columns.at(-1);
  expectCount(file, tableFeatures, hasLabel ? features.slice(0, -1) : features);
  return byPlace;
}
