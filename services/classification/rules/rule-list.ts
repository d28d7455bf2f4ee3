import type { Core } from "../../../wasm-core/src/core.ts";
import { matchRules, type Rule, type Rules } from "../../../wasm-core/src/learners/rules.ts";
import type { TrainingSet } from "../../../wasm-core/src/matrix.ts";
import { invalid } from "../../domain/error.ts";
import { shortFloat32 } from "../../domain/short-float.ts";
import { type Learner, storedArray } from "../learner.ts";
import { checkCounts, showCounts } from "../trees/class-counts.ts";
import { checkStarts } from "../trees/validate-trees.ts";

/** Rules in order: the first that a row meets decides. `counts` holds each rule's training rows of each class. */
export type RuleList = Rules & { counts: Float32Array };

/** A later condition on the same side of the same feature is always the tighter one. */
function withoutRepeats({ tests, thresholds }: Rule): Rule {
  const isLast = (_: number, i: number) => tests.lastIndexOf(tests[i]!) === i;
  return { tests: tests.filter(isLast), thresholds: thresholds.filter(isLast) };
}

/** Ends the rules with one that takes any row, and counts the training rows of each. */
export function listRules(core: Core, learnt: readonly Rule[], set: TrainingSet): RuleList {
  const { matrix, labels, classes } = set;
  const rules = learnt.map(withoutRepeats);
  let end = 0;
  const flat = {
    ruleStart: Uint32Array.from([0, ...rules.map(({ tests }) => (end += tests.length)), end]),
    tests: Uint32Array.from(rules.flatMap(({ tests }) => [...tests])),
    thresholds: Float32Array.from(rules.flatMap(({ thresholds }) => [...thresholds])),
  };
  const matches = matchRules(core, flat, matrix);
  const counts = new Uint32Array((rules.length + 1) * classes);
  for (let row = 0; row < matrix.rows; row++) counts[matches[row]! * classes + labels[row]!]!++;
  const isReached = (rule: number) => counts.subarray(rule * classes, (rule + 1) * classes).some(Boolean);
  // A rule that no row reaches has no class to give. Where that is the closing one, the rule before takes its place.
  const reached = rules.filter((_, rule) => isReached(rule));
  if (!isReached(rules.length)) reached.pop();
  return reached.length < rules.length ? listRules(core, reached, set) : { ...flat, counts: Float32Array.from(counts) };
}

/** All that a rule learner does but train. */
export const ruleListMethods: Pick<Learner<RuleList>, "validate" | "predict" | "describe"> = {
  validate(parameters, { features, classes }) {
    const ruleStart = storedArray(parameters, "ruleStart", Uint32Array);
    const tests = storedArray(parameters, "tests", Uint32Array);
    const thresholds = storedArray(parameters, "thresholds", Float32Array, tests.length);
    checkStarts("ruleStart", ruleStart, tests.length);
    if (ruleStart.at(-2) !== tests.length) throw invalid("parameters.ruleStart: no last rule takes every row");
    if (tests.some((test) => test >= 2 * features)) throw invalid("parameters.tests: one is of an unknown feature");
    const counts = storedArray(parameters, "counts", Float32Array, (ruleStart.length - 1) * classes);
    checkCounts("counts", counts, classes);
    return { ruleStart, tests, thresholds, counts };
  },

  predict(core, list, matrix, classes) {
    const ruleShares = new Float32Array(list.counts.length);
    for (let start = 0; start < ruleShares.length; start += classes) {
      const counts = list.counts.subarray(start, start + classes);
      const rows = counts.reduce((sum, count) => sum + count);
      for (let label = 0; label < classes; label++) ruleShares[start + label] = counts[label]! / rows;
    }
    const matches = matchRules(core, list, matrix);
    const shares = new Float32Array(matrix.rows * classes);
    for (let row = 0; row < matrix.rows; row++)
      for (let label = 0; label < classes; label++)
        shares[row * classes + label] = ruleShares[matches[row]! * classes + label]!;
    return shares;
  },

  describe({ ruleStart, tests, thresholds, counts }, { features, classes }) {
    const conditions = Array.from(
      tests,
      (test, i) => `${features[test >> 1]} ${test & 1 ? ">" : "<="} ${shortFloat32(thresholds[i]!)}`,
    );
    return Array.from(ruleStart.subarray(1), (end, rule) => {
      const all = conditions.slice(ruleStart[rule], end).join(" and ");
      const verdict = showCounts(counts.subarray(rule * classes.length, (rule + 1) * classes.length), classes);
      return `${all ? `if ${all}` : "otherwise"}: ${verdict}`;
    }).join("\n");
  },
};
