import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import type { Plain } from "../domain/plain.ts";
import { checkTable } from "./check-table.ts";
import { checkFeatureKind } from "./chosen-model.ts";
import { foreignCurves } from "./dm-curves.ts";
import { isBlank } from "./examples.ts";
import { likeliestClass, type Model, namedNumbers, predict } from "./model.ts";
import { checkThreshold } from "./score-candidates.ts";

/** Gives each row its score, and the likeliest class on the side of the threshold that the score is on. */
export async function classify(
  core: Core,
  model: Model,
  { table, threshold, kind }: Omit<Plain<pb.ClassifyRequest>, "model">,
): Promise<Plain<pb.ClassifyResponse>> {
  const lowest = Math.fround(checkThreshold(threshold));
  const rows = checkTable(table);
  checkFeatureKind(model, kind.name, kind.version);
  const foreign = new Set(foreignCurves(model, table).rows);
  const prediction = await predict(core, model, table);
  const { score } = prediction;
  const classOf = likeliestClass(model, prediction);
  const columns = namedNumbers(table, model.features);
  const classes = new Array<string>(rows).fill("");
  for (let row = 0; row < rows; row++) {
    if (isBlank(columns, row) || foreign.has(row)) score[row] = Number.NaN;
    else classes[row] = model.classes[classOf(row, score[row]! >= lowest)]!;
  }
  return { score, class: classes };
}
