import { USUAL_SWEEP_S_PER_DM } from "../domain/band.ts";
import type { Candidates } from "../domain/candidates.ts";
import { hasPosition, separationDeg } from "../domain/sky.ts";
import { firstAtLeast } from "../domain/sorted.ts";
import type { BeamFindings } from "../domain/sources.ts";
import { arrivalS } from "./detection.ts";
import { REASONS } from "./reasons.ts";
import { tallySources } from "./tally-sources.ts";
import { overrule, withOwnVerdicts } from "./verdicts.ts";

// Beams see one pulse within this time and this share of its DM, beside what its width allows.
const [SLACK_S, DM_SHARE] = [0.005, 0.02];
// Nothing that peaks further off than this is looked at.
const REACH_S = 1;
// A point on the sky lies between three beams at most. Interference shows in more: in this many, and this share of all.
const [MANY_BEAMS, MANY_SHARE] = [4, 0.25];
// Alike is at least the first share of the S/N or, in twice as many beams, the second.
const [ALIKE_SHARE, WIDESPREAD_SHARE] = [0.5, 0.2];

interface Place {
  beam: number;
  row: number;
}

/** The time that a candidate covers, before and after its peak. */
function extentS({ timeS, widthMs, startTimeS, stopTimeS }: Candidates, row: number): [number, number] {
  const halfS = widthMs[row]! / 2000;
  const peakS = timeS[row]!;
  return [Math.max(halfS, peakS - (startTimeS[row] ?? peakS)), Math.max(halfS, (stopTimeS[row] ?? peakS) - peakS)];
}

/** The candidates of another beam that come at the same time and DM as `row` of `own`, the nearest first. */
function coincident(own: Candidates, row: number, other: Candidates): number[] {
  const sweepSPerDm = own.sweepSPerDm ?? USUAL_SWEEP_S_PER_DM;
  const [timeS, dm] = [own.timeS[row]!, own.dm[row]!];
  const [beforeS, afterS] = extentS(own, row);
  const found: [number, number][] = [];
  let at = firstAtLeast(other.timeS.length, (index) => other.timeS[index]!, timeS - REACH_S);
  for (; other.timeS[at]! <= timeS + REACH_S; at++) {
    const [otherBeforeS, otherAfterS] = extentS(other, at);
    const smearDm = (beforeS + afterS + otherBeforeS + otherAfterS) / sweepSPerDm;
    if (Math.abs(other.dm[at]! - dm) > DM_SHARE * dm + smearDm) continue;
    const lateS = arrivalS({ timeS: other.timeS[at]!, dm: other.dm[at]! }, dm, sweepSPerDm) - timeS;
    if (lateS <= afterS + otherBeforeS + SLACK_S && -lateS <= beforeS + otherAfterS + SLACK_S) found.push([at, lateS]);
  }
  return found.sort((a, b) => Math.abs(a[1]) - Math.abs(b[1])).map(([index]) => index);
}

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
  const snrAt = ({ beam, row }: Place) => beams[beam]!.snr[row]!;
  const accepted = beams
    .flatMap((own, beam) => own.accepted.flatMap((is, row) => (is ? [{ beam, row }] : [])))
    .sort((a, b) => snrAt(b) - snrAt(a));
  const names = createNames();

  for (const { beam, row } of accepted) {
    checkpoint();
    const own = beams[beam]!;
    if (!own.accepted[row]) continue;
    const seen = beams
      .filter((other) => other !== own)
      .map((other) => ({ other, rows: coincident(own, row, other) }))
      .filter(({ rows }) => rows.length > 0);
    const beamsAbove = (share: number) =>
      1 +
      seen.filter(
        ({ other, rows }) => !overlap(own, other) && rows.some((at) => other.snr[at]! >= share * own.snr[row]!),
      ).length;
    own.beams[row] = 1 + seen.length;
    if (beamsAbove(ALIKE_SHARE) >= many || beamsAbove(WIDESPREAD_SHARE) >= 2 * many) {
      overrule(own, row, REASONS.manyBeams);
      continue;
    }
    for (const { other, rows } of seen) {
      // One for each beam, since a second is a sub-burst with a twin of its own. A count of beams marks those done.
      const twin = rows.find((at) => other.accepted[at] && other.beams[at] === 0);
      if (twin === undefined) continue;
      overrule(other, twin, REASONS.otherBeam);
      other.beams[twin] = own.beams[row]!;
      names.join(own.source[row]!, other.source[twin]!);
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
