import type { Events } from "../../../services/domain/beam.ts";
import type { Candidates } from "../../../services/domain/candidates.ts";
import { REASONS } from "../../../services/sources/reasons.ts";

// rrattrap's own bound between its good and its very good groups.
const VERY_GOOD_SNR = 8;
const SURE_SCORE = 0.9;
const INTERFERENCE: string[] = ["interference", REASONS.periodicInterference, REASONS.rejectList, REASONS.manyBeams];
// Its readers find the count of rank n in line n, and rank 1 is never listed.
const COUNTED_RANKS = [0, 2, 3, 4, 5, 6];

function rankOf({ accepted, reason, snr, score }: Candidates, row: number): number {
  if (!accepted[row]) return INTERFERENCE.includes(reason[row]!) ? 2 : 0;
  return 3 + (snr[row]! > VERY_GOOD_SNR ? 2 : 0) + (score[row]! >= SURE_SCORE ? 1 : 0);
}

const fixed = (value: number, width: number, decimals: number) => value.toFixed(decimals).padStart(width);

function groupText({ dm, snr, timeS, sample, downfact }: Events, start: number, end: number, rank: number): string {
  const rows: string[] = [];
  let [minDm, maxDm, maxSnr, firstS, lastS] = [Infinity, -Infinity, 0, Infinity, -Infinity];
  for (let at = start; at < end; at++) {
    const halfS = sample[at] ? (downfact[at]! * timeS[at]!) / sample[at]! / 2 : 0;
    [minDm, maxDm, maxSnr] = [Math.min(minDm, dm[at]!), Math.max(maxDm, dm[at]!), Math.max(maxSnr, snr[at]!)];
    [firstS, lastS] = [Math.min(firstS, timeS[at]! - halfS), Math.max(lastS, timeS[at]! + halfS)];
    const place = `${fixed(dm[at]!, 7, 2)} ${fixed(snr[at]!, 7, 2)} ${fixed(timeS[at]!, 13, 6)}`;
    rows.push(`${place} ${fixed(sample[at]!, 10, 0)}   ${fixed(downfact[at]!, 3, 0)} \n`);
  }
  const facts = Object.entries({
    "Min DM (cm-3 pc):": minDm,
    "Max DM (cm-3 pc):": maxDm,
    "Center time (s):": (firstS + lastS) / 2,
    "Duration (s):": lastS - firstS,
    // Readers look for this, to two decimals, among the rows.
    "Max sigma:": Number(maxSnr.toFixed(2)),
    "Rank:": rank,
  }).map(([name, value]) => `\t${name.padEnd(18)}${value.toFixed(6)}\n`);
  const header = "# DM      Sigma     Time (s)    Sample    Downfact \n";
  return `Group of ${end - start} single pulses: \n${facts.join("")}\n${header}${rows.join("")}\n`;
}

/** One beam's groups.txt, as rrattrap wrote it: the best rank first, and rank 0 only counted. */
export function* groupsText(candidates: Candidates, members: Events, memberStart: Uint32Array): Generator<string> {
  const ranks = candidates.id.map((_, row) => rankOf(candidates, row));
  for (const rank of COUNTED_RANKS)
    yield `Number of rank ${rank} groups: ${ranks.filter((it) => it === rank).length} \n`;
  yield "\n";
  for (const rank of COUNTED_RANKS.slice(1).reverse()) {
    for (const row of ranks.keys()) {
      if (ranks[row] === rank) yield groupText(members, memberStart[row]!, memberStart[row + 1]!, rank);
    }
  }
}
