import type { Entry } from "../run.ts";
import { run } from "./run-data.ts";

const LOW = `Its score is under the threshold of ${run.threshold}`;
const MEANINGS = new Map([
  ["pulse", `The model takes it for a pulse: its score reaches the threshold of ${run.threshold}`],
  ["noise", `${LOW}, and it looks most like noise`],
  ["interference", `${LOW}, and it looks most like interference`],
  ["wing", `${LOW}, and it looks most like the wing of a brighter pulse`],
  ["low_score", LOW],
  ["source_phase", "It is too faint to be accepted alone, but has a source's DM and arrives in phase with it"],
  ["source_dm", "It is too faint to be accepted alone, but has a source's DM"],
  ["periodic_interference", "It is one of a periodic train that looks like interference"],
  ["reject_list", "The site's list of interference rejects it"],
  ["many_beams", "It shows alike in many beams of the pointing, as interference does"],
  ["other_beam", "Another beam of the pointing shows it more brightly, and it is reported there"],
  ["listed_pulse", "The search listed it without its events. By what the list says, it is a pulse"],
  ["listed_faint", "The search listed it without its events. It is too faint, or has too few of them"],
  ["listed_undispersed", "The search listed it without its events. It is hardly dispersed for its width"],
  ["listed_crowded", "The search listed it without its events. It lies in a crowd of other candidates"],
  ["listed_fragment", "The search listed it without its events. It is a piece of a brighter candidate"],
]);

/** Why a candidate was accepted or not. */
export function explain({ reason, accepted }: Entry): string {
  if (reason) return `${MEANINGS.get(reason) ?? "Reason"} (${reason}).`;
  return `By how closely it clusters with the known pulsars, it ranks ${accepted ? "above" : "below"} the cut.`;
}
