import type { ClassificationService } from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { CallContext, Service } from "../runtime/service.ts";
import { chosenModel } from "./chosen-model.ts";
import type { Trial } from "./experiment.ts";
import { scoreCandidates } from "./score-candidates.ts";
import type { FoldRunner } from "./test-fold.ts";

function onThisThread(context: CallContext): FoldRunner {
  return { size: 1, run: async (job) => (await import("./test-fold.ts")).testFold(job, context) };
}

// Only scoring is on the path of `sift`, so the rest loads when it is called.
export const classification: Service<typeof ClassificationService> = {
  scoreCandidates: async ({ candidates, model, threshold }, { core }) => ({
    candidates: await scoreCandidates(core, candidates, await chosenModel(model), threshold),
  }),
  train: async (request, { core }) => (await import("./train.ts")).train(request, core),
  refine: async (request, { core }) =>
    (await import("./refine.ts")).refine(core, await chosenModel(request.model), request),
  rankFeatures: async (request, { core }) => (await import("./train.ts")).rank(request, core),
  classify: async (request, { core }) =>
    (await import("./classify.ts")).classify(core, await chosenModel(request.model), request),
  describeModel: async ({ model, allTrees }) =>
    (await import("./describe-model.ts")).describeModel(await chosenModel(model), allTrees),
  evaluate: async (request, context) => (await import("./evaluate.ts")).evaluate(request, onThisThread(context)),
  async experiment(request, context) {
    const { planStudy, runTrials } = await import("./experiment.ts");
    const study = planStudy(context.core, request);
    const trials: Trial[] = [];
    await runTrials(study, study.trials, onThisThread(context), (trial) => trials.push(trial));
    return { trials, notices: study.notices };
  },
};
