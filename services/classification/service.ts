import type { ClassificationService } from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Service } from "../runtime/service.ts";
import { chosenModel } from "./chosen-model.ts";
import { scoreCandidates } from "./score-candidates.ts";

export const classification: Service<typeof ClassificationService> = {
  scoreCandidates: async ({ candidates, model, threshold }, { core }) => ({
    candidates: await scoreCandidates(core, candidates, await chosenModel(model), threshold),
  }),
};
