import type { Candidates } from "../domain/candidates.ts";
import { shortFloat32 } from "../domain/short-float.ts";
import type { Source } from "../domain/sources.ts";
import { REASONS } from "./reasons.ts";

/** Counts each source's accepted candidates and notes the brightest. Returns those that have any, brightest first. */
export function tallySources(candidates: Candidates, sources: Source[]): Source[] {
  const tallies = new Map(sources.map((source) => [source.name, { source, pulses: 0, claimed: 0, row: -1 }]));
  const { accepted, reason, snr } = candidates;
  for (let row = accepted.indexOf(true); row >= 0; row = accepted.indexOf(true, row + 1)) {
    const tally = tallies.get(candidates.source[row]!);
    if (!tally) continue;
    tally.pulses++;
    if (reason[row] === REASONS.sourcePhase || reason[row] === REASONS.sourceDm) tally.claimed++;
    if (tally.row < 0 || snr[row]! > snr[tally.row]!) tally.row = row;
  }
  return [...tallies.values()]
    .filter(({ pulses }) => pulses > 0)
    .map(({ source, pulses, claimed, row }) => ({
      ...source,
      pulses,
      claimed,
      maxSnr: shortFloat32(snr[row]!),
      brightestId: candidates.id[row]!,
      timeS: candidates.timeS[row]!,
      widthMs: shortFloat32(candidates.widthMs[row]!),
      mjd: candidates.mjd[row],
    }))
    .sort((a, b) => b.maxSnr - a.maxSnr);
}
