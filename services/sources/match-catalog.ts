import { DAY_S, hasPosition, separationDeg } from "../domain/sky.ts";
import { firstAtLeast } from "../domain/sorted.ts";
import type { Catalog, CatalogMatch, Sighting } from "../domain/sources.ts";

export const NO_MATCH: CatalogMatch = { name: "", basis: "" };

// A bright pulsar shows through sidelobes this far off. Only its own period and DM together can prove that.
const SIDELOBE_DEG = 1.5;
// Otherwise it must lie within the beam's first null, at twice its radius. Parkes' radius stands in for one unknown.
const USUAL_RADIUS_DEG = 0.12;
// An orbit shifts a period by up to the first share, and the Earth's by the second.
const [ORBIT_SHARE, EARTH_SHARE] = [1e-3, 1.5e-4];
// How far from its epoch a catalogued period is taken to be, where either date is unknown.
const UNKNOWN_AGE_DAYS = 10_000;

/** Measured over catalogued periods: the fundamental, harmonics and multiples up to 16, and simple fractions. */
const RATIOS = [
  [1, 1],
  ...Array.from({ length: 15 }, (_, at) => [1, at + 2]),
  ...Array.from({ length: 15 }, (_, at) => [at + 2, 1]),
  ...[
    [2, 3],
    [3, 4],
    [2, 5],
    [3, 5],
    [4, 5],
  ].flatMap((pair) => [pair, pair.toReversed()]),
] as [number, number][];

/** How far from a sighting an entry can lie and still match. */
function reachDeg({ radiusDeg = USUAL_RADIUS_DEG }: Sighting, positionErrorDeg: number): number {
  return Math.max(SIDELOBE_DEG, 2 * radiusDeg + positionErrorDeg);
}

/** The simplest ratio at which the periods agree, and by what share of the tolerance they differ. */
function comparePeriods(seen: Sighting, periodS: number, catalog: Catalog, entry: number, share: number) {
  const derivative = catalog.periodDerivative[entry] || 0;
  const ageDays = (seen.mjd ?? Number.NaN) - (catalog.periodMjd[entry] ?? Number.NaN);
  const knownS = catalog.periodS[entry]! + derivative * (ageDays || 0) * DAY_S;
  const slowedS = Math.abs(derivative * DAY_S * (Number.isNaN(ageDays) ? UNKNOWN_AGE_DAYS : 0.05 * ageDays));
  const toleranceS = periodS * (share + slowedS / knownS) + 3 * (seen.periodErrorS ?? 0);
  const ratio = RATIOS.find(([over, under]) => Math.abs(periodS - (knownS * over) / under) <= toleranceS);
  if (!ratio) return undefined;
  const [over, under] = ratio;
  const differenceS = periodS - (knownS * over) / under;
  return {
    ratio: over / under,
    order: over * under,
    differenceS,
    off: differenceS / toleranceS,
  };
}

/** How well one entry fits, the lower the cost the better, if it fits at all. */
function compare(seen: Sighting, catalog: Catalog, entry: number) {
  const [knownDm, knownPeriodS] = [catalog.dm[entry]!, catalog.periodS[entry]!];
  const hasDm = seen.dm !== undefined && !Number.isNaN(knownDm);
  const hasPeriod = seen.periodS !== undefined && knownPeriodS > 0;
  const placed = hasPosition(seen);
  if (placed ? !hasDm && !hasPeriod : !hasDm || !hasPeriod) return undefined;

  const dmDifference = hasDm ? seen.dm! - knownDm : undefined;
  // A period leaves the DM less to prove, and a slow pulsar's fold gives only a rough one.
  const dmSlack =
    hasPeriod && placed ? 2 + 0.1 * knownDm + 10 * Math.min(knownPeriodS, 2) : 1 + (placed ? 0.03 : 0.01) * knownDm;
  const offDm = hasDm ? dmDifference! / (dmSlack + 3 * (seen.dmError ?? 0)) : 0;
  if (Math.abs(offDm) > 1) return undefined;

  // With no position the whole catalogue competes, so only the period itself will do, and closely.
  const period = hasPeriod
    ? comparePeriods(seen, seen.periodS!, catalog, entry, placed ? ORBIT_SHARE : EARTH_SHARE)
    : undefined;
  if (hasPeriod && (!period || (!placed && period.order > 1))) return undefined;

  const apartDeg = placed
    ? separationDeg(seen, { raDeg: catalog.raDeg[entry]!, decDeg: catalog.decDeg[entry]! })
    : undefined;
  const errorDeg = Math.min(catalog.positionErrorDeg[entry] || 0, SIDELOBE_DEG);
  const beamDeg = 2 * (seen.radiusDeg ?? USUAL_RADIUS_DEG) + errorDeg;
  const mostDeg = hasDm && period?.order === 1 ? reachDeg(seen, errorDeg) : beamDeg;
  if (apartDeg !== undefined && !(apartDeg <= mostDeg)) return undefined;

  const match: CatalogMatch = {
    name: catalog.name[entry]!,
    basis: [placed && "position", hasDm && "dm", period && "period"].filter(Boolean).join("+"),
    separationDeg: apartDeg,
    dmDifference,
    periodRatio: period?.ratio,
    periodDifferenceS: period?.differenceS,
  };
  // The fundamental goes before any harmonic, and that before a match with no period.
  const rank = period ? (period.order === 1 ? 0 : 4 + Math.log2(period.order)) : 12;
  return { match, cost: rank + (hasDm ? offDm ** 2 : 1) + (period?.off ?? 0) ** 2 + ((apartDeg ?? 0) / mostDeg) ** 2 };
}

/** Makes the function that finds the catalogue's best entry for a sighting. */
export function createMatcher(catalog: Catalog): (seen: Sighting) => CatalogMatch {
  const all = Array.from(catalog.name.keys());
  const byDec = all
    .filter((entry) => !Number.isNaN(catalog.decDeg[entry]))
    .sort((a, b) => catalog.decDeg[a]! - catalog.decDeg[b]!);
  const firstFrom = (decDeg: number) => firstAtLeast(byDec.length, (at) => catalog.decDeg[byDec[at]!]!, decDeg);

  function entriesNear(seen: Sighting): number[] {
    if (!hasPosition(seen)) return seen.dm === undefined || seen.periodS === undefined ? [] : all;
    const reach = reachDeg(seen, SIDELOBE_DEG);
    return byDec.slice(firstFrom(seen.decDeg - reach), firstFrom(seen.decDeg + reach));
  }

  return (seen) => {
    let best = { match: NO_MATCH, cost: Number.POSITIVE_INFINITY };
    for (const entry of entriesNear(seen)) {
      const fit = compare(seen, catalog, entry);
      if (fit && fit.cost < best.cost) best = fit;
    }
    return best.match;
  };
}
