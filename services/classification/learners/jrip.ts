import { learnRipper } from "../../../wasm-core/src/learners/rules.ts";
import { rowsByClass, type TrainingSet } from "../../../wasm-core/src/matrix.ts";
import type { Learner } from "../learner.ts";
import { listRules, type RuleList, ruleListMethods } from "../rules/rule-list.ts";

function rarestFirst({ labels, classes }: TrainingSet): number[] {
  const sizes = rowsByClass(labels, classes).map((rows) => rows.length);
  return [...sizes.keys()].filter((label) => sizes[label]! > 0).sort((a, b) => sizes[a]! - sizes[b]! || b - a);
}

/** RIPPER: rules for each class from the rarest up. The commonest takes what is left. */
export const jrip: Learner<RuleList, "minRows" | "passes"> = {
  ...ruleListMethods,
  settings: {
    minRows: { default: 2, min: 1, max: 1_000_000, whole: true, help: "the fewest rows of its class in a rule" },
    passes: { default: 2, min: 0, max: 100, whole: true, help: "how often the rules are optimised" },
  },
  train: (core, set, { settings, seed }) =>
    listRules(core, learnRipper(core, set, rarestFirst(set).slice(0, -1), { ...settings, seed }), set),
};
