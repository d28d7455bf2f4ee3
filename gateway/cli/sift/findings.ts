import type { Totals } from "../../formats/results/summary.ts";
import type { SiftResponse } from "../../pipeline/stages.ts";
import { counted } from "../messages.ts";
import { textTable } from "../text-table.ts";

const SHOWN = 15;
const HEADER = ["beam", "pulses", "max S/N", "DM", "time (s)", "period (s)", "known as"];

/** A row for each source or, in a beam that has none, one for its accepted pulses. */
function rowsOf({ candidates, sources }: SiftResponse): { snr: number; cells: string[] }[] {
  const row = (pulses: number, snr: number, dm: number, timeS: number, period = "", known = "") => ({
    snr,
    cells: [candidates.beam, String(pulses), snr.toFixed(1), dm.toFixed(1), timeS.toFixed(3), period, known],
  });
  if (sources.length > 0) {
    return sources.map((it) => row(it.pulses, it.maxSnr, it.dm, it.timeS, it.periodS?.toFixed(5), it.known.name));
  }
  const { accepted, snr, dm, timeS } = candidates;
  let [count, best] = [0, 0];
  accepted.forEach((isAccepted, i) => {
    if (isAccepted && (count++ === 0 || snr[i]! > snr[best]!)) best = i;
  });
  return count === 0 ? [] : [row(count, snr[best]!, dm[best]!, timeS[best]!)];
}

/** The short table that ends a run: its brightest finds, and its totals. */
export function createFindings(): { add(response: SiftResponse): void; text(totals: Totals, out: string): string } {
  let brightest: ReturnType<typeof rowsOf> = [];
  let count = 0;
  return {
    add(response) {
      const rows = rowsOf(response);
      count += rows.length;
      brightest = [...brightest, ...rows].sort((a, b) => b.snr - a.snr).slice(0, SHOWN);
    },
    text({ beams, events, candidates, accepted }, out) {
      const table = count === 0 ? "" : textTable([HEADER, ...brightest.map(({ cells }) => cells)], [HEADER.length - 1]);
      const more = count > SHOWN ? `and ${count - SHOWN} fainter\n` : "";
      const read = `${counted(events, "event")} in ${counted(beams, "beam")}`;
      return `${table}${more}${accepted} of ${counted(candidates, "candidate")} accepted, from ${read}. Results are in ${out}\n`;
    },
  };
}
