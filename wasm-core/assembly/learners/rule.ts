import { take } from "../arena";
import { Column } from "../column";

/** A condition's test: its feature, and in the lowest bit whether the value must be above the threshold. */
@inline export function testOf(feature: i32, above: bool): i32 {
  return (feature << 1) | i32(above);
}

/** Conditions that must all hold. */
@final @unmanaged
export class Rule {
  size: i32;
  tests: Column<i32>;
  thresholds: Column<f32>;

  static empty(capacity: i32): Rule {
    const rule = changetype<Rule>(take(1, offsetof<Rule>()));
    rule.size = 0;
    rule.tests = Column.take<i32>(capacity);
    rule.thresholds = Column.take<f32>(capacity);
    return rule;
  }

  add(test: i32, threshold: f32): void {
    this.tests[this.size] = test;
    this.thresholds[this.size] = threshold;
    this.size++;
  }

  /** Takes on the first `size` conditions of another. */
  copy(other: Rule, size: i32): void {
    this.size = 0;
    for (let i = 0; i < size; i++) this.add(other.tests[i], other.thresholds[i]);
  }
}

export function ruleSize(rule: Rule): i32 {
  return rule.size;
}

export function ruleTests(rule: Rule): Column<i32> {
  return rule.tests;
}

export function ruleThresholds(rule: Rule): Column<f32> {
  return rule.thresholds;
}
