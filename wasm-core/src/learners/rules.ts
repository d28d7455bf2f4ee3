import type { Core } from "../core.ts";
import type { Heap } from "../heap.ts";
import type { Matrix, TrainingSet } from "../matrix.ts";
import type { C45Settings } from "./grow-c45.ts";
import { type Kernels, runOnMatrix, runOnSortedSet } from "./kernels.ts";

/** Conditions that must all hold. A test is twice its feature, plus 1 for "above" and 0 for "at most". */
export type Rule = { tests: Uint32Array; thresholds: Float32Array };

/** Rules end to end: rule r owns the conditions from `ruleStart[r]` to the next start. The last has none. */
export type Rules = Rule & { ruleStart: Uint32Array };

function readRule(kernels: Kernels, heap: Heap, rule: number): Rule {
  const size = kernels.ruleSize(rule);
  return {
    tests: heap.get(Uint32Array, kernels.ruleTests(rule), size),
    thresholds: heap.get(Float32Array, kernels.ruleThresholds(rule), size),
  };
}

/** PART's rules, without the last one, which has no condition. */
export function learnPart(core: Core, set: TrainingSet, { minRows, confidence }: C45Settings): Rule[] {
  return runOnSortedSet(core, "learnPart", set, (kernels, heap) => {
    kernels.startPart(minRows, confidence);
    const next = () => readRule(kernels, heap, kernels.nextPartRule());
    const rules: Rule[] = [];
    for (let rule = next(); rule.tests.length > 0; rule = next()) rules.push(rule);
    return rules;
  });
}

/** RIPPER's rules for each class of `order` in turn. */
export function learnRipper(
  core: Core,
  set: TrainingSet,
  order: readonly number[],
  { minRows, passes, seed }: { minRows: number; passes: number; seed: number },
): Rule[] {
  return runOnSortedSet(core, "learnRipper", set, (kernels, heap) => {
    kernels.startRipper(minRows, seed);
    return order.flatMap((label) =>
      Array.from({ length: kernels.learnRipperClass(label, passes) }, (_, place) =>
        readRule(kernels, heap, kernels.ripperRule(place)),
      ),
    );
  });
}

/** The first rule that each row meets. */
export function matchRules(core: Core, { ruleStart, tests, thresholds }: Rules, matrix: Matrix): Uint32Array {
  if (tests.some((test) => test >= 2 * matrix.columns)) throw new RangeError("the matrix does not fit the rules");
  return runOnMatrix(core, "matchRules", matrix, (kernels, heap, values) => {
    const matches = heap.take(Uint32Array, matrix.rows);
    kernels.matchRules(heap.put(ruleStart), heap.put(tests), heap.put(thresholds), values, matrix.rows, matches);
    return heap.get(Uint32Array, matches, matrix.rows);
  });
}
