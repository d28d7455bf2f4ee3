import type { ListedCandidates } from "../domain/beam.ts";
import type { Candidates } from "../domain/candidates.ts";
import { commonLength, protoName } from "../domain/check-columns.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Catalog, RejectRule, SourceSettings } from "../domain/sources.ts";
import type { FindSourcesRequest } from "./find-sources.ts";

const TINY = 1e-9;
const HUGE = 1e9;

/** The range of each number, by its name in any message. */
const RANGES: Record<string, [number, number]> = {
  raDeg: [0, 360],
  decDeg: [-90, 90],
  radiusDeg: [0, 90],
  periodS: [TINY, HUGE],
  periodErrorS: [0, HUGE],
  dmError: [0, HUGE],
  sweepSPerDm: [0, HUGE],
  centreMhz: [TINY, HUGE],
  bandwidthMhz: [TINY, HUGE],
  topChannelMhz: [TINY, HUGE],
  threshold: [0, 1],
};

/** Checks the plain numbers of a message. */
export function checkNumbers(field: string, message: object): void {
  for (const [name, value] of Object.entries(message)) {
    const [least, most] = RANGES[name] ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
    if (typeof value !== "number" || (value >= least && value <= most)) continue;
    const range = name in RANGES ? `from ${least} to ${most}` : "finite";
    throw invalid(`${field}${field && "."}${protoName(name)}: must be ${range}, but is ${value}`);
  }
}

function checkFinite(field: string, columns: Record<string, Float32Array | Float64Array | Uint32Array>): void {
  for (const [name, column] of Object.entries(columns)) {
    if (column.every(Number.isFinite)) continue;
    const row = column.findIndex((value) => !Number.isFinite(value));
    throw invalid(`${field}.${protoName(name)}: row ${row} is not finite`);
  }
}

const unlessEmpty = (columns: Record<string, { length: number }>) =>
  Object.fromEntries(Object.entries(columns).filter(([, { length }]) => length > 0));

export function checkCount(field: string, count: number, limit: number): void {
  if (count > limit) throw invalid(`${field}: ${count} entries are over the limit of ${limit}`);
}

export function checkCandidates(field: string, candidates: Candidates): void {
  const { id, timeS, dm, dmError, snr, widthMs, events, score, accepted, reason, source, mjd } = candidates;
  const optional = unlessEmpty({ source, mjd, startTimeS: candidates.startTimeS, stopTimeS: candidates.stopTimeS });
  commonLength(field, { id, timeS, dm, dmError, snr, widthMs, events, score, accepted, reason, ...optional });
  checkFinite(field, { timeS, dm, snr, widthMs });
  for (const { name, numbers } of candidates.features.columns) {
    if (numbers.length !== id.length)
      throw invalid(`${field}.features: "${name}" must have a number for each candidate`);
  }
  const row = timeS.findIndex((value, at) => at > 0 && value < timeS[at - 1]!);
  if (row >= 0) throw invalid(`${field}.time_s: row ${row} is out of order`);
}

function checkListed(listed: ListedCandidates): void {
  const { timeS, dm, snr, widthS, sample, members, startTimeS, stopTimeS, lowMhz, highMhz } = listed;
  const optional = unlessEmpty({ members, startTimeS, lowMhz });
  checkCount("listed", commonLength("listed", { timeS, dm, snr, widthS, sample, ...optional }), LIMITS.listedInBeam);
  commonLength("listed", { startTimeS, stopTimeS });
  commonLength("listed", { lowMhz, highMhz });
  checkFinite("listed", listed);
  for (const [name, column] of Object.entries({ widthS, lowMhz, highMhz })) {
    const row = column.findIndex((value) => value <= 0);
    if (row >= 0) throw invalid(`listed.${protoName(name)}: row ${row} is not positive`);
  }
}

export function checkCatalog(field: string, catalog: Catalog): void {
  const { name, raDeg, decDeg, dm, periodS, positionErrorDeg, periodDerivative, periodMjd } = catalog;
  const optional = unlessEmpty({ positionErrorDeg, periodDerivative, periodMjd });
  checkCount(field, commonLength(field, { name, raDeg, decDeg, dm, periodS, ...optional }), LIMITS.catalogEntries);
}

function checkRule(field: string, rule: RejectRule): void {
  checkNumbers(field, rule);
  const { beam, periodErrorS, ...conditions } = rule;
  if (Object.values(conditions).every((value) => value === undefined)) {
    throw invalid(`${field}: gives no time, DM or period, so it would reject everything`);
  }
}

function checkSettings(settings: SourceSettings): void {
  checkNumbers("settings", settings);
  if (settings.periodS !== undefined && settings.dm === undefined) throw invalid("settings.period_s: give the DM too");
  checkCatalog("settings.catalog", settings.catalog);
  checkCount("settings.reject", settings.reject.length, LIMITS.rejectRules);
  for (const [index, rule] of settings.reject.entries()) checkRule(`settings.reject[${index}]`, rule);
}

export function checkFindSources(request: FindSourcesRequest): void {
  const { candidates, faint, listed, observation, settings, centreMhz = 0, bandwidthMhz = -1 } = request;
  checkNumbers("", request);
  if (centreMhz > 0 && bandwidthMhz >= 2 * centreMhz) throw invalid("bandwidth_mhz: the band reaches down to 0 MHz");
  checkCandidates("candidates", candidates);
  commonLength("faint", faint);
  checkListed(listed);
  if (listed.dm.length > 0 && candidates.id.length + faint.dm.length > 0) {
    throw invalid("listed: a beam has either events or listed candidates, not both");
  }
  checkNumbers("observation", observation);
  checkSettings(settings);
}
