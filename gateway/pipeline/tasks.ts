import type { Tasks } from "../../services/runtime/task.ts";

/** All that the pool can run. */
export const TASKS = {
  callService: async () => (await import("./services.ts")).callService,
  simulateToFiles: async () => (await import("./simulate-to-files.ts")).simulateToFiles,
  siftInput: async () => (await import("./survey/sift-input.ts")).siftInput,
  siftBeam: async () => (await import("./stages.ts")).siftBeam,
  testFold: async () => (await import("../../services/classification/test-fold.ts")).testFold,
  answer: async () => (await import("../serve/answer.ts")).answer,
  prepareToAnswer: async () => async (_: undefined) => void (await import("../serve/answer.ts")),
  simulateExamples: async () => (await import("./training-set.ts")).simulateExamples,
  readFolds: async () => (await import("../formats/folded/read-folds.ts")).readFolds,
  describeFoldedBatch: async () => (await import("./folded-features.ts")).describeFoldedBatch,
  advanceBeam: async () => (await import("../streams/advance-beam.ts")).advanceBeam,
  endLiveBeam: async () => (await import("../streams/end-live-beam.ts")).endLiveBeam,
  warmUpStages: async () => (await import("../streams/advance-beam.ts")).warmUpStages,
} satisfies Tasks;
