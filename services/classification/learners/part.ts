import type { C45Settings } from "../../../wasm-core/src/learners/grow-c45.ts";
import { learnPart } from "../../../wasm-core/src/learners/rules.ts";
import type { Learner } from "../learner.ts";
import { listRules, type RuleList, ruleListMethods } from "../rules/rule-list.ts";
import { C45_SETTINGS } from "./c45-settings.ts";

/** PART: a rule from the largest leaf of each partial C4.5 tree. */
export const part: Learner<RuleList, keyof C45Settings> = {
  ...ruleListMethods,
  settings: C45_SETTINGS,
  train: (core, set, { settings }) => listRules(core, learnPart(core, set, settings), set),
};
