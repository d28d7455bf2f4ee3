import { invalid } from "./error.ts";
import { type Column, findColumn, type Table } from "./table.ts";

/** Columns that say which row it is or what became of it. A model that learnt them would be right for the wrong reason. */
const NOT_FEATURES = new Set([
  ...["id", "index", "unnamed: 0", "row", "name", "file", "survey", "pointing", "beam", "source", "known_name"],
  ...["time_s", "dm", "dm_error", "snr", "width_ms", "events", "period_s", "pulses", "max_snr"],
  ...["mjd", "mjd_frame", "reference_mhz", "ra_deg", "dec_deg", "beyond_milky_way", "beams"],
  ...["known_basis", "known_separation_deg", "known_dm_difference", "known_period_ratio", "known_period_difference_s"],
  ...["label", "class", "input_class", "score", "accepted", "reason", "outlier"],
]);

const SAMPLE_CELLS = 200;
// Also numbers in forms that we refuse, such as 1,234.5 or (5).
const NUMBER_LIKE = /^[(+\-\u2212]?[\d.,\s]*\d(?:e[+-]?\d+)?[-)%]?$/i;

export interface ColumnRule {
  /** The features, in place of the rule. */
  columns?: readonly string[] | undefined;
  labelColumn?: string | undefined;
  /** When the last column is the label of a table that names none: always, or if it holds only 0 and 1. */
  lastIsLabel: "always" | "if-binary" | "never";
}

export interface ColumnChoice {
  /** One that has `texts` is meant to hold numbers and does not: the caller refuses it, with the place. */
  features: Column[];
  label: Column | undefined;
  /** What the user should be told of the choice. */
  notices: string[];
}

function mostlyNumbers({ texts }: Column): boolean {
  const step = Math.ceil(texts.length / SAMPLE_CELLS);
  const sample = texts.filter((text, row) => row % step === 0 && text !== "" && text !== "?");
  return texts.length === 0 || 2 * sample.filter((text) => NUMBER_LIKE.test(text)).length > sample.length;
}

const isBinary = ({ numbers }: Column) =>
  numbers.some((value) => !Number.isNaN(value)) &&
  numbers.every((value) => value === 0 || value === 1 || Number.isNaN(value));

/** Finds a table's label and its features: all columns of numbers but the label and those that identify or judge a row. */
export function chooseColumns(table: Table, { columns = [], labelColumn, lastIsLabel }: ColumnRule): ColumnChoice {
  const named = (name: string) => {
    const column = findColumn(table, name);
    if (!column) throw invalid(`there is no column "${name}"`);
    return column;
  };
  const notices: string[] = [];
  const given = [...new Set(columns.map(named))];
  const last = table.columns.at(-1);
  let label = labelColumn ? named(labelColumn) : (findColumn(table, "label") ?? findColumn(table, "class"));
  if (
    !label &&
    last &&
    !given.includes(last) &&
    (lastIsLabel === "always" || (lastIsLabel === "if-binary" && isBinary(last)))
  ) {
    label = last;
    notices.push(
      lastIsLabel === "always"
        ? `The last column, ${last.name}, is taken as the label.`
        : `The last column, ${last.name}, holds only 0 and 1: it is taken as a label and left out.`,
    );
  }
  if (label && given.includes(label)) throw invalid(`"${label.name}" is the label, and cannot also be a feature`);
  if (given.length > 0) return { features: given, label, notices };

  const numeric = table.columns.filter((column) => column !== label && mostlyNumbers(column));
  const features = numeric.filter(({ name }) => !NOT_FEATURES.has(name.toLowerCase()) && !/[-_ .]id$/i.test(name));
  const kept = new Set([label, ...features]);
  const left = table.columns.filter((column) => !kept.has(column)).map(({ name }) => name);
  const leftOut = `Not used as features: ${left.join(", ")}.`;
  if (features.length === 0)
    throw invalid(`no column is a feature. ${left.length > 0 ? `${leftOut} ` : ""}Name them with --columns.`);
  return { features, label, notices: left.length > 0 ? [...notices, leftOut] : notices };
}
