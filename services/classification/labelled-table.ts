import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import { invalid } from "../domain/error.ts";
import { chooseColumns } from "../domain/feature-columns.ts";
import { pick } from "../domain/pick.ts";
import type { Plain } from "../domain/plain.ts";
import { findColumn, type Table, textsOf } from "../domain/table.ts";
import { checkTable } from "./check-table.ts";
import { type Examples, isBlank, pickRows, rowsWhere } from "./examples.ts";
import { labelClasses, UNLABELLED } from "./label-classes.ts";
import { namedNumbers } from "./model.ts";

export type TableUse = Plain<pb.TableUse>;

/** The usable rows of a labelled table. */
export interface LabelledTable extends Examples {
  /** Each one's place in the table. */
  rows: Uint32Array;
  /** A number for each one's beam, where the table names beams. */
  beams: Uint32Array | undefined;
  /** What ALM sorts pulses by, where the table has it. */
  peakDm: Float64Array | undefined;
  meanSnr: Float64Array | undefined;
  notices: string[];
}

function numberBeams(table: Table, rows: Uint32Array): Uint32Array | undefined {
  if (!findColumn(table, "beam")) return undefined;
  // In D-RAPID's tables a beam's number recurs in each pointing.
  const parts = ["beam", "pointing", "survey"].flatMap((name) => findColumn(table, name) ?? []).map(textsOf);
  const numbers = new Map<string, number>();
  return rows.map((row) => {
    const key = parts.length === 1 ? parts[0]![row]! : parts.map((texts) => texts[row]).join("\n");
    return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  });
}

/** Finds a table's features and classes, and leaves out the rows that have no label or no feature. */
export function labelledTable(table: Table, use: TableUse): LabelledTable {
  const count = checkTable(table);
  const { features, label, notices } = chooseColumns(table, { ...use, lastIsLabel: "always" });
  if (!label) throw invalid("no column is left to be the label. Name it with --label-column.");
  const columns = namedNumbers(
    table,
    features.map(({ name }) => name),
  );
  const { labels, classes, positive, notices: sides } = labelClasses(label, use.positive);
  const rows = rowsWhere(count, (row) => labels[row] !== UNLABELLED && !isBlank(columns, row));
  if (rows.length === 0) throw invalid(`no row has both features and a label in column "${label.name}"`);
  const kept = pick(labels, rows);
  const hasSide = (wanted: boolean) =>
    classes.some((name, k) => positive.includes(name) === wanted && kept.includes(k));
  if (!hasSide(true) || !hasSide(false)) {
    const present = classes.filter((_, k) => kept.includes(k));
    const found =
      present.length === 1
        ? `only one class, "${present[0]}"`
        : `only ${hasSide(true) ? "positive" : "negative"} classes (${present.join(", ")})`;
    throw invalid(`column "${label.name}" holds ${found}. Learning needs both positive and negative rows.`);
  }

  const numbersOf = (...names: string[]) => {
    const column = names.map((name) => findColumn(table, name)).find((found) => found?.numbers.length);
    return column && pick(column.numbers, rows);
  };
  const leftOut = count - rows.length;
  return {
    features: leftOut > 0 ? pickRows({ columns: features }, rows) : { columns: features },
    labels: kept,
    classes,
    positive,
    rows,
    beams: use.mixBeams ? undefined : numberBeams(table, rows),
    peakDm: numbersOf("snr_peak_dm", "SNRPeakDM"),
    meanSnr: numbersOf("snr_mean", "AvgSNR"),
    notices: [
      ...notices,
      ...sides,
      ...(leftOut > 0 ? [`Rows left out for want of a label or of features: ${leftOut}.`] : []),
    ],
  };
}
