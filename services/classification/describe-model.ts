import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Plain } from "../domain/plain.ts";
import { loadLearner } from "./learners.ts";
import type { Model } from "./model.ts";

/** What a model has learnt. Hundreds of trees say less than their importances, so they are printed only if asked. */
export async function describeModel(model: Model, allTrees: boolean): Promise<Plain<pb.DescribeModelResponse>> {
  const { features, classes, positive, parameters } = model;
  const learner = await loadLearner(model.learner);
  const shares = learner.importances?.(parameters);
  const importances = shares?.some((share) => share > 0)
    ? features.map((name, i) => ({ name, merit: shares[i]! }))
    : [];
  return {
    learner: model.learner,
    features,
    classes,
    positive,
    importances: importances.sort((a, b) => b.merit - a.merit),
    text: shares && !allTrees ? "" : learner.describe(parameters, model),
  };
}
