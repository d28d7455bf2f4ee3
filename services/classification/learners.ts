import { invalid } from "../domain/error.ts";
import type { Learner } from "./learner.ts";

/** Each learner, loaded on first use. */
const LEARNERS: Record<string, () => Promise<Learner>> = {
  forest: async () => (await import("./learners/forest.ts")).forest,
  boost: async () => (await import("./learners/boost.ts")).boost,
  j48: async () => (await import("./learners/j48.ts")).j48,
  jrip: async () => (await import("./learners/jrip.ts")).jrip,
  part: async () => (await import("./learners/part.ts")).part,
  smo: async () => (await import("./learners/smo.ts")).smo,
  mlp: async () => (await import("./learners/mlp.ts")).mlp,
};

export const LEARNER_NAMES = Object.keys(LEARNERS);

export async function loadLearner(name: string): Promise<Learner> {
  if (!Object.hasOwn(LEARNERS, name)) throw invalid(`learner: "${name}" is not one of ${LEARNER_NAMES.join(", ")}`);
  return LEARNERS[name]!();
}
