import { classify } from "../../../services/classification/classify.ts";
import { foreignCurves } from "../../../services/classification/dm-curves.ts";
import { reasonFor } from "../../../services/classification/score-candidates.ts";
import { invalid } from "../../../services/domain/error.ts";
import { DM_CURVE_COLUMN, isDmFeature } from "../../../services/domain/folded.ts";
import { findColumn, numberColumn } from "../../../services/domain/table.ts";
import { REASONS } from "../../../services/sources/reasons.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { numbersOf, type TableFile } from "../../formats/table/read-table.ts";
import { type CsvColumn, writeCsv } from "../../formats/write-csv.ts";
import type { ClassifyFlags } from "../commands/classify.ts";
import { inFile } from "../in-file.ts";
import { tell } from "../messages.ts";
import { spareInputs } from "../spare-inputs.ts";
import { columnsFor } from "./model-columns.ts";
import { openModel } from "./open-model.ts";
import { openTable } from "./open-table.ts";

const OVERRULED = new Set<string>(Object.values(REASONS));

// What was decided from other pulses, beams or lists still holds, and so does the verdict on a row without features.
function judgeAgain(file: TableFile, score: Float32Array, classes: string[], threshold: number): CsvColumn[] {
  const [accepted, reason, source] = ["accepted", "reason", "source"].map((name) =>
    findColumn(file, name)?.texts.slice(),
  );
  if (!accepted?.length || !reason?.length) return [];
  const before = findColumn(file, "score")?.numbers;
  let changed = 0;
  for (let row = 0; row < score.length; row++) {
    if (Number.isNaN(score[row])) score[row] = before?.[row] ?? Number.NaN;
    if (classes[row] === "" || OVERRULED.has(reason[row]!)) continue;
    const isAccepted = score[row]! >= Math.fround(threshold);
    if (accepted[row]!.toLowerCase() !== String(isAccepted)) changed++;
    accepted[row] = String(isAccepted);
    reason[row] = reasonFor(classes[row]!, isAccepted);
    if (source && !isAccepted) source[row] = "";
  }
  tell(`Verdicts changed: ${changed}. Sources are not sought again: \`sift --model\` does that.`);
  return Object.entries({ accepted, reason, source }).flatMap(([name, texts]) => (texts ? { name, texts } : []));
}

function withColumns(file: TableFile, added: CsvColumn[]): CsvColumn[] {
  const columns: CsvColumn[] = [...file.columns];
  const placeOf = (name: string) => columns.findIndex((column) => column.name.toLowerCase() === name);
  // In a table that was never scored, `class` is the truth, which must not be lost.
  const truth = placeOf("class");
  if (truth >= 0 && placeOf("score") < 0) {
    const name = placeOf("label") < 0 ? "label" : "input_class";
    tell(`The column ${columns[truth]!.name} is kept as ${name}.`);
    columns[truth] = { ...columns[truth], name };
  }
  for (const column of added) columns[placeOf(column.name) < 0 ? columns.length : placeOf(column.name)] = column;
  return columns;
}

/** The `classify` command. */
export async function runClassify(path: string, flags: ClassifyFlags): Promise<void> {
  const { out, threshold } = flags;
  // The table may be scored in place, since it keeps its columns.
  spareInputs(out, [flags.model]);
  const model = await openModel(flags.model);
  const { file, kind } = await openTable(path, flags.threads);
  const chosen = columnsFor(model, file, flags);
  const columns = chosen.map((column, i) => numberColumn(model.features[i]!, numbersOf(file, column)));
  const curves = findColumn(file, DM_CURVE_COLUMN);
  if (curves && chosen.some(({ name }) => isDmFeature(name))) columns.push(curves);
  const foreign = await inFile(file, () => foreignCurves(model, { columns }));
  const { score, class: classes } = await inFile(file, () =>
    classify(createCore(), model, { table: { columns }, threshold, kind }),
  );
  const positives = classes.reduce((sum, name) => sum + Number(model.positive.includes(name)), 0);
  const blanks = classes.reduce((sum, name) => sum + Number(name === ""), -foreign.rows.length);
  const verdicts = judgeAgain(file, score, classes, threshold);
  await writeCsv(out, {
    columns: withColumns(file, [{ name: "score", numbers: score }, { name: "class", texts: classes }, ...verdicts]),
  });
  tell(
    `Wrote ${out}. Rows: ${classes.length}. Positive: ${positives}.${blanks > 0 ? ` Without features, so not scored: ${blanks}.` : ""}`,
  );
  if (foreign.rows.length > 0) throw invalid(`${foreign.rows.length} rows have no score, as ${foreign.cause}`);
}
