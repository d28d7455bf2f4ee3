import type { Settings } from "./settings.ts";
import type { Tally } from "./tally.ts";

// With fewer, the lowest of the known pulsars' scores varies widely from one set of them to the next.
const STEADY_KNOWN = 50;

/** The rows by falling score. Ties go to the lower row. */
export function bestFirst(score: Float64Array): Uint32Array {
  return new Uint32Array(score.length).map((_, row) => row).sort((a, b) => score[b]! - score[a]! || a - b);
}

/** Decides which candidates are accepted, and says where that decision is weak. */
export function accept(
  { score, knownScore, selected }: Tally,
  { method, top, recall, share }: Settings,
): { accepted: boolean[]; notes: string[] } {
  const accepted: boolean[] = new Array(score.length).fill(false);
  if (top !== undefined) {
    for (const row of bestFirst(score).subarray(0, top)) accepted[row] = true;
    return { accepted, notes: [] };
  }
  if (method === "paper") {
    const note = `No candidate is in a cluster with a share of ${share} of known pulsars. The paper's method needs many of them; the ranked method does not.`;
    return { accepted: selected, notes: selected.includes(true) ? [] : [note] };
  }
  const cut = knownScore.toSorted().at(-Math.ceil(recall * knownScore.length - 1e-9))!;
  for (let row = 0; row < score.length; row++) accepted[row] = score[row]! >= cut;
  const notes = [];
  if (knownScore.length < STEADY_KNOWN) {
    notes.push(`With ${knownScore.length} known pulsars, trust the order more than the cut: accept the top N instead.`);
  }
  if (2 * accepted.filter(Boolean).length > score.length) {
    notes.push("Most of the pool is accepted: these features hardly set the known pulsars apart from it.");
  }
  return { accepted, notes };
}
