import type { Timing } from "../../../services/runtime/task.ts";
import { textTable } from "../text-table.ts";

interface Step {
  calls: number;
  ms: number;
  within: Map<string, Step>;
}

/** Adds up the timed steps of a run. */
export function createTimingsTable(): { add(timings: Timing[]): void; text(): string } {
  const top = new Map<string, Step>();
  const rowsOf = (steps: Map<string, Step>, indent: string): string[][] =>
    [...steps].flatMap(([name, { calls, ms, within }]) => [
      [indent + name, String(calls), ms.toFixed(1)],
      ...rowsOf(within, `${indent}  `),
    ]);
  return {
    add(timings) {
      const steps: Step[] = [];
      for (const { name, parent, durationMs } of timings) {
        const siblings = steps[parent]?.within ?? top;
        const step = siblings.get(name) ?? { calls: 0, ms: 0, within: new Map() };
        siblings.set(name, step);
        steps.push(step);
        step.calls++;
        step.ms += durationMs;
      }
    },
    text: () =>
      textTable([
        ["step", "calls", "ms, over all threads"],
        ...rowsOf(top, ""),
        ["whole run, by the clock", "", performance.now().toFixed(1)],
      ]),
  };
}
