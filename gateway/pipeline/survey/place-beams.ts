import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { BeamRow, BeamsTable } from "../../formats/beams-table.ts";
import type { FoundBeam } from "../../formats/events/find-beams.ts";
import type { Notices } from "../../formats/events/walk.ts";

export interface PlacedBeam extends FoundBeam {
  /** Its row in the table of beams. */
  row?: BeamRow;
  /** Equal for the beams of one pointing, and for no others. */
  pointingKey?: string;
}

/** Says what in the table was of no use, since a misspelt name would otherwise pass unseen. */
function reportUnused({ rows, others }: BeamsTable, used: Set<string>, label: string, notices: Notices): void {
  if (others.length > 0) notices.skip(label, `columns that mean nothing here: ${others.join(", ")}`);
  const unused = [...rows.keys()].filter((name) => !used.has(name));
  if (unused.length > 0)
    notices.skip(label, `rows about no beam that was found: ${unused.length}, such as "${unused[0]}"`);
}

/**
 * Gives each beam its row of the table, and puts the beams of a pointing side by side. Listed beams come last,
 * since the first beam settles the columns of features, and they have none.
 */
export function placeBeams(
  beams: readonly FoundBeam[],
  table: (BeamsTable & { label: string }) | undefined,
  notices: Notices,
): PlacedBeam[] {
  const used = new Set<string>();
  const pointings = new Map<string | FoundBeam, PlacedBeam[]>();
  for (const beam of beams.toSorted((a, b) => Number(a.listed !== undefined) - Number(b.listed !== undefined))) {
    // A row about a file of several beams holds for each that has none of its own.
    const name = [beam.name, beam.listed?.stem].find((it) => it !== undefined && table?.rows.has(it));
    if (name !== undefined) used.add(name);
    const row = name === undefined ? undefined : table?.rows.get(name);
    const stated = row?.observation.pointing;
    const pointingKey =
      stated === undefined ? beam.listed?.pointing && `the file ${beam.label}` : `the pointing ${stated}`;
    const key = pointingKey || beam;
    if (!pointings.has(key)) pointings.set(key, []);
    if (pointings.get(key)!.push({ ...beam, row, pointingKey }) > LIMITS.beamsInPointing) {
      throw invalid(`${table?.label}: ${pointingKey} has more than the limit of ${LIMITS.beamsInPointing} beams`);
    }
  }
  if (table && beams.length > 0) {
    if (used.size === 0)
      throw invalid(`${table.label}: none of its rows is about a beam that was found, such as "${beams[0]!.name}"`);
    reportUnused(table, used, table.label, notices);
  }
  return [...pointings.values()].flat();
}
