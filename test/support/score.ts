import { DUPLICATE, matchTruth, UNMATCHED } from "../../services/domain/match-truth.ts";
import { readRows } from "./csv.ts";

const ofBeam = (rows, beam) => rows.filter((row) => row.beam === beam);

/** Scores the accepted rows of a candidates.csv against a truth.csv. */
export function score(truthPath, candidatesPath) {
  const truth = readRows(truthPath);
  const candidates = readRows(candidatesPath).filter(({ accepted }) => accepted === "true");
  const pulses = [];
  const matches = [];
  for (const beam of new Set([...truth, ...candidates].map((row) => row.beam))) {
    const known = ofBeam(truth, beam).map(({ kind, time_s, dm, snr, time_tol_s, dm_tol }) => {
      return { kind, timeS: +time_s, dm: +dm, snr: +snr, timeTolS: +time_tol_s, dmTol: +dm_tol };
    });
    const column = (name) => ofBeam(candidates, beam).map((row) => +row[name]);
    const matched = matchTruth(known, { timeS: column("time_s"), dm: column("dm"), snr: column("snr") });
    pulses.push(...known.map((pulse, index) => ({ ...pulse, found: matched.includes(index) })));
    matches.push(...matched);
  }
  const count = (verdict) => matches.filter((match) => match === verdict).length;
  const among = (wanted) => pulses.filter(wanted);
  return {
    false: count(UNMATCHED),
    duplicates: count(DUPLICATE),
    precision: 1 - (count(UNMATCHED) + count(DUPLICATE)) / matches.length,
    /** The share found of the pulses that `wanted` picks. */
    recall: (wanted) => among((pulse) => wanted(pulse) && pulse.found).length / among(wanted).length,
  };
}
