import { join } from "node:path";
import { createSpool } from "../formats/spool.ts";
import { cbor } from "./cbor.ts";
import { pageHtml } from "./page-html.ts";
import { openPlots, type PlotsFile } from "./plots-file.ts";
import type { PartSummary, Run } from "./run.ts";
import { thinPart } from "./thin-part.ts";

// Together these hold a report under 50 MB, whatever the run. docs/review.md states them.
const DRAWN_CANDIDATES = 3000;
const DRAWN_PARTS = 2000;
const WHOLE_BEAMS = 5;
const SHARED_BACKGROUND_POINTS = 600_000;

/** The most background points that each of `parts` may keep. What a small beam does not use goes to the others. */
function fairShare(parts: readonly PartSummary[]): number {
  let left = SHARED_BACKGROUND_POINTS;
  for (const [i, { events }] of parts.toSorted((a, b) => a.events - b.events).entries()) {
    const share = Math.floor(left / (parts.length - i));
    if (events > share) return share;
    left -= events;
  }
  return SHARED_BACKGROUND_POINTS;
}

function* blocks(plots: PlotsFile): Generator<[string, Buffer]> {
  const { run } = plots;
  yield ["run", plots.runBytes()];
  const drawn = new Set(run.best.slice(0, DRAWN_CANDIDATES).map(({ id }) => id));
  const ranked = [...run.parts.entries()].sort(([, a], [, b]) => b.merit - a.merit).slice(0, DRAWN_PARTS);
  const share = fairShare(ranked.slice(WHOLE_BEAMS).map(([, part]) => part));
  const holdsDrawn = new Set(run.best.slice(0, DRAWN_CANDIDATES).map(({ part }) => part));
  const drawsAll = run.best.length <= DRAWN_CANDIDATES;
  for (const [rank, [index, { events }]] of ranked.entries()) {
    if (run.kind === "folded" && !holdsDrawn.has(index)) continue;
    const points = rank < WHOLE_BEAMS ? Number.POSITIVE_INFINITY : share;
    const isWhole = drawsAll && events <= points;
    yield [`part-${index}`, isWhole ? plots.partBytes(index) : cbor.encode(thinPart(plots.part(index), drawn, points))];
  }
}

/** Makes a folder's report.html of its plot data. Nothing is drawn here: the page draws what is looked at. */
export function writeReport(folder: string, run: Run): void {
  const plots = openPlots(folder, run);
  const file = createSpool(join(folder, "report.html"));
  try {
    for (const chunk of pageHtml(blocks(plots))) file.append(chunk);
    file.flush();
  } finally {
    plots.close();
  }
}
