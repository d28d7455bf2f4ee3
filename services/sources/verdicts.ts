import type { Candidates } from "../domain/candidates.ts";

/** The same candidates, with their own copy of all that a verdict changes. */
export function withOwnVerdicts(candidates: Candidates): Candidates {
  const { id, score, accepted, reason, source } = candidates;
  return {
    ...candidates,
    score: score.slice(),
    accepted: accepted.slice(),
    reason: reason.slice(),
    source: source.length > 0 ? source.slice() : new Array<string>(id.length).fill(""),
  };
}

/** Rejects a candidate whatever its score was. The score goes too, or it would still head a list sorted by score. */
export function overrule(candidates: Candidates, row: number, reason: string): void {
  candidates.accepted[row] = false;
  candidates.score[row] = 0;
  candidates.reason[row] = reason;
}
