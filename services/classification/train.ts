import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import type { Plain } from "../domain/plain.ts";
import { applyAlm } from "./alm.ts";
import { foldedKind } from "./dm-curves.ts";
import { labelledTable } from "./labelled-table.ts";
import { encodeModel } from "./model-file.ts";
import { rankFeatures } from "./select-features.ts";
import { type Recipe, trainModel } from "./train-model.ts";

export type TrainSettings = Plain<pb.TrainSettings>;

export function recipeOf({ learner, select, top, smote, seed, set }: TrainSettings): Recipe {
  return {
    learner,
    select,
    top,
    smote,
    seed,
    settings: Object.fromEntries(set.map(({ name, value }) => [name, value])),
  };
}

/** Learns a model from a labelled table. */
export async function train(
  { table, use, settings, kind }: Plain<pb.TrainRequest>,
  core: Core,
): Promise<Plain<pb.TrainResponse>> {
  const labelled = labelledTable(table, use);
  const recipe = { ...recipeOf(settings), kind: kind.name, featuresVersion: kind.version };
  const model = await trainModel(core, applyAlm(labelled, settings.alm), recipe);
  model.kind ||= foldedKind(table, model.features);
  if (settings.alm !== "") model.settings.alm = settings.alm;
  const selected = settings.select === "" ? [] : [`Selected: ${model.features.join(", ")}.`];
  return { model: encodeModel(model), notices: [...labelled.notices, ...selected] };
}

/** Ranks a labelled table's features. */
export function rank(
  { table, use, settings }: Plain<pb.RankFeaturesRequest>,
  core: Core,
): Plain<pb.RankFeaturesResponse> {
  const labelled = labelledTable(table, use);
  return {
    ranking: rankFeatures(core, applyAlm(labelled, settings.alm), settings.select, settings.seed),
    notices: labelled.notices,
  };
}
