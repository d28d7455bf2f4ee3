import { hasPosition, type Position, RAD, separationDeg } from "../domain/sky.ts";
import type { Source } from "../domain/sources.ts";

// A beam of unknown size matches only a pointing at much the same place.
const [UNKNOWN_RADIUS_DEG, MOST_RADIUS_DEG] = [0.025, 1];
// Periods differ from night to night, by the Earth's motion and any orbit.
const PERIOD_SHARE = 1e-3;
const CELL = 2 * MOST_RADIUS_DEG * RAD;

type Placed = Source & Position;

const radiusOf = ({ radiusDeg = UNKNOWN_RADIUS_DEG }: Source) => Math.min(radiusDeg, MOST_RADIUS_DEG);

function isSame(a: Placed, b: Placed): boolean {
  if (a.beam === b.beam || Math.abs(a.dm - b.dm) > 3 * Math.hypot(a.dmError, b.dmError) + 0.01 * a.dm) return false;
  if (separationDeg(a, b) > radiusOf(a) + radiusOf(b)) return false;
  if (a.periodS === undefined || b.periodS === undefined) return true;
  return (
    Math.abs(a.periodS - b.periodS) <=
    PERIOD_SHARE * a.periodS + 3 * Math.hypot(a.periodErrorS ?? 0, b.periodErrorS ?? 0)
  );
}

/** The cell of space that holds a direction, which knows no pole and no wrap at 24 h, and the 26 around it. */
function cellsAround({ raDeg, decDeg }: Position): number[] {
  const across = Math.cos(decDeg * RAD);
  const cell = [across * Math.cos(raDeg * RAD), across * Math.sin(raDeg * RAD), Math.sin(decDeg * RAD)].reduce(
    (key, value) => key * 128 + Math.round(value / CELL),
    0,
  );
  const steps = [0, -1, 1];
  return steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => cell + (x * 128 + y) * 128 + z)));
}

/** Makes the function that takes sources one by one, and returns for each the name of the first that is the same. */
export function createLinker(): (source: Source) => string {
  const cells = new Map<number, Placed[]>();
  const byKnownName = new Map<string, string>();
  const renamed = new Map<string, string>();

  function byPlace(source: Placed): string {
    const around = cellsAround(source);
    const [first] = around
      .flatMap((cell) => cells.get(cell)?.filter((earlier) => isSame(earlier, source)) ?? [])
      .sort((a, b) => Math.abs(a.dm - source.dm) - Math.abs(b.dm - source.dm));
    if (first) {
      // Once a period is known, later nights must agree with it.
      first.periodS ??= source.periodS;
      return first.name;
    }
    if (!cells.has(around[0]!)) cells.set(around[0]!, []);
    cells.get(around[0]!)!.push({ ...source });
    return source.name;
  }

  return (source) => {
    // A catalogued period tells one source through any sidelobe.
    const known = source.known.periodRatio ? source.known.name : undefined;
    const name =
      renamed.get(source.name) ??
      (known && byKnownName.get(known)) ??
      (hasPosition(source) ? byPlace(source) : source.name);
    if (known && !byKnownName.has(known)) byKnownName.set(known, name);
    renamed.set(source.name, name);
    return name;
  };
}
