import type { TableUse } from "../../../services/classification/labelled-table.ts";
import { invalid } from "../../../services/domain/error.ts";
import { type Table, textColumn, textsOf } from "../../../services/domain/table.ts";
import { idsOfRows, labelsOf, readLabelTable } from "../../formats/labels.ts";
import { featuresOf } from "../../formats/table/features-of.ts";
import { requireColumn, type TableFile } from "../../formats/table/read-table.ts";
import { isTruth, labelByTruth, NO_PULSE_LABEL } from "../../formats/truth.ts";
import type { TableFlags } from "../learning-flags.ts";
import { tell } from "../messages.ts";
import { type OpenTable, openTable } from "./open-table.ts";

export interface OpenLabelled extends OpenTable {
  table: Table;
  use: TableUse;
}

function labelById(file: TableFile, labelFile: TableFile): string[] {
  const labelOf = labelsOf(labelFile);
  const ids = idsOfRows(file) ?? textsOf(requireColumn(file, "id"));
  const strays = labelOf.size - new Set(ids.filter((id) => labelOf.has(id))).size;
  if (strays > 0) tell(`${labelFile.label}: ${strays} of its ${labelOf.size} ids are not in ${file.label}.`);
  return ids.map((id) => labelOf.get(id) ?? "");
}

// Where files disagree the later one counts, so that one's own labels can correct a truth.csv.
async function addLabels(file: TableFile, paths: string[]): Promise<TableFile> {
  const labels = file.lines.map(() => "");
  for (const path of paths) {
    const labelFile = await readLabelTable(path);
    const found = (isTruth(labelFile) ? labelByTruth : labelById)(file, labelFile);
    if (found.every((label) => label === "")) throw invalid(`${path}: it labels no row of ${file.label}`);
    // Whatever a truth.csv calls a pulse, it is one.
    const known = (label: string) =>
      !isTruth(labelFile) || [NO_PULSE_LABEL, "pulsar", "rrat"].includes(label) ? label : "burst";
    for (const [row, label] of found.entries()) if (label !== "") labels[row] = known(label);
  }
  const others = file.columns.filter(({ name }) => name.toLowerCase() !== "label");
  return { ...file, columns: [...others, textColumn("label", labels)] };
}

/** Reads a table with its labels. A text among its features is refused here, where its line is known. */
export async function openLabelled(path: string, flags: TableFlags): Promise<OpenLabelled> {
  const { labels, labelColumn = "", columns = [], positive = [], mixBeams = false } = flags;
  const { file: bare, kind } = await openTable(path);
  const file = labels ? await addLabels(bare, labels) : bare;
  if (kind.name !== "" && labelColumn === "" && !file.columns.some(({ name }) => /^(label|class)$/i.test(name)))
    throw invalid(`${file.label}: these candidates have no labels. Give them with --labels.`);
  const { features } = featuresOf(file, { columns, labelColumn, lastIsLabel: "always" });
  const numbers = new Map(features.map((column) => [column.name, column]));
  const table = { columns: file.columns.map((column) => numbers.get(column.name) ?? column) };
  return { file, kind, table, use: { labelColumn, columns, positive, mixBeams } };
}
