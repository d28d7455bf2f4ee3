import { invalid, PulsiftError } from "../../../services/domain/error.ts";
import { type ColumnChoice, type ColumnRule, chooseColumns } from "../../../services/domain/feature-columns.ts";
import { numberColumn } from "../../../services/domain/table.ts";
import { numbersOf, type TableFile } from "./read-table.ts";

/** A file's label and features, which all hold numbers. A cell of text among them is refused with its line. */
export function featuresOf(file: TableFile, rule: ColumnRule): ColumnChoice {
  let choice: ColumnChoice;
  try {
    choice = chooseColumns(file, rule);
  } catch (error) {
    throw invalid(`${file.label}: ${PulsiftError.from(error).message}`);
  }
  return { ...choice, features: choice.features.map((column) => numberColumn(column.name, numbersOf(file, column))) };
}
