import type { Candidates } from "../domain/candidates.ts";
import { hasPosition, separationDeg } from "../domain/sky.ts";
import type { BeamFindings } from "../domain/sources.ts";
import { coincident, mergeSights, type Sight } from "./coincidence.ts";
import { REASONS } from "./reasons.ts";
import { tallySources } from "./tally-sources.ts";
import { overrule, withOwnVerdicts } from "./verdicts.ts";

// A point on the sky lies between three beams at most. Interference shows in more: in this many, and this share of all.
const [MANY_BEAMS, MANY_SHARE] = [4, 0.25];
// Alike is at least the first share of the S/N or, in twice as many beams, the second.
const [ALIKE_SHARE, WIDESPREAD_SHARE] = [0.5, 0.2];

/** In how many beams a candidate shows, given what coincides with it in the others. */
const countBeams = (others: Sight[]) => 1 + new Set(others.map(({ beam }) => beam)).size;

/** Beams whose half-power circles overlap see the same sky, so being alike in them means nothing. */
function overlap(a: Candidates, b: Candidates): boolean {
  return hasPosition(a) && hasPosition(b) && separationDeg(a, b) < (a.radiusDeg ?? 0) + (b.radiusDeg ?? 0);
}

/** Gives sources that share a pulse the name of the one that has it brightest. */
function createNames() {
  const renamed = new Map<string, string>();
  const finalName = (name: string): string => (renamed.has(name) ? finalName(renamed.get(name)!) : name);
  const join = (kept: string, other: string) => {
    if (kept && other && !renamed.has(other) && finalName(kept) !== other) renamed.set(other, finalName(kept));
  };
  return { finalName, join };
}

/** Rejects what shows alike in many beams of a pointing, and keeps a pulse that shows in a few only where it is brightest. */
export function compareBeams(findings: BeamFindings[], checkpoint = () => {}): BeamFindings[] {
  const beams = findings.map(({ candidates }) => ({
    ...withOwnVerdicts(candidates),
    beams: new Uint32Array(candidates.id.length),
  }));
  const many = Math.max(MANY_BEAMS, Math.ceil(MANY_SHARE * beams.length));
  const sights = mergeSights(beams);
  const isAccepted = ({ beam, row }: Sight) => beam.accepted[row];
  const names = createNames();

  for (const own of sights.filter(isAccepted).sort((a, b) => b.snr - a.snr)) {
    if (!isAccepted(own)) continue;
    checkpoint();
    const others = coincident(sights, own);
    const apart = others.filter(({ beam }) => !overlap(own.beam, beam));
    const beamsAbove = (share: number) => countBeams(apart.filter(({ snr }) => snr >= share * own.snr));
    const isInterference = beamsAbove(ALIKE_SHARE) >= many || beamsAbove(WIDESPREAD_SHARE) >= 2 * many;
    const count = countBeams(others);
    own.beam.beams[own.row] = count;
    if (isInterference) overrule(own.beam, own.row, REASONS.manyBeams);

    // One twin in each beam, since a second is a sub-burst with twins of its own. Those kept already have their count.
    const twinned = new Set<Candidates>();
    for (const { beam, row } of others.filter(isAccepted)) {
      if (beam.beams[row] !== 0 || twinned.has(beam)) continue;
      twinned.add(beam);
      beam.beams[row] = count;
      overrule(beam, row, isInterference ? REASONS.manyBeams : REASONS.otherBeam);
      if (!isInterference) names.join(own.beam.source[own.row]!, beam.source[row]!);
    }
  }

  return beams.map((candidates, beam) => {
    const sources = tallySources(candidates, findings[beam]!.sources);
    const source = candidates.source.map((name, row) =>
      candidates.reason[row] === REASONS.manyBeams ? "" : names.finalName(name),
    );
    return {
      candidates: { ...candidates, source },
      sources: sources.map((found) => ({ ...found, name: names.finalName(found.name) })),
    };
  });
}
