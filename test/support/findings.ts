import { createListed } from "../../services/domain/beam.ts";
import { createCandidates } from "../../services/domain/candidates.ts";
import { createSourceSettings } from "../../services/domain/sources.ts";
import { findSources } from "../../services/sources/find-sources.ts";
import { createCore } from "../../wasm-core/src/core.ts";
import { gaussian } from "./maths.ts";

export const context = { core: createCore(), checkpoint() {}, timed: (_, step) => step({}) };

/** What the earlier stages would hand on for these pulses: `{ timeS, dm, snr, widthMs, score }`. Under S/N 5.5 is faint. */
export function requestFor(pulses, { beam = "b", settings = {}, ...rest } = {}) {
  const all = pulses.map((pulse) => ({ snr: 10, widthMs: 4, score: 0.9, ...pulse })).sort((a, b) => a.timeS - b.timeS);
  const [rows, faint] = [all.filter(({ snr }) => snr >= 5.5), all.filter(({ snr }) => snr < 5.5)];
  const shared = (list) => ({
    timeS: Float64Array.from(list, (row) => row.timeS),
    dm: Float32Array.from(list, (row) => row.dm),
    snr: Float32Array.from(list, (row) => row.snr),
    events: Uint32Array.from(list, (row) => row.events ?? 5),
  });
  return {
    candidates: createCandidates(beam, {
      ...shared(rows),
      id: rows.map((_, row) => `${beam}_${row}`),
      dmError: new Float32Array(rows.length),
      widthMs: Float32Array.from(rows, (row) => row.widthMs),
      score: Float32Array.from(rows, (row) => row.score),
      accepted: rows.map((row) => row.score >= 0.5),
      reason: rows.map(() => "model"),
      features: { columns: [{ name: "time", numbers: shared(rows).timeS, texts: [] }] },
    }),
    faint: {
      ...shared(faint),
      widthS: Float32Array.from(faint, (row) => row.widthMs / 1000),
      sample: Uint32Array.from(faint, (row) => row.timeS * 1e4),
    },
    listed: createListed(0),
    sweepSPerDm: 1e-3,
    observation: {},
    settings: createSourceSettings(settings),
    ...rest,
  };
}

export const findingsFor = (pulses, options?) => findSources(requestFor(pulses, options), context);

/** Pulses on these turns of a period, scattered by 1 ms in time and 0.5 in DM. */
export const train = (random, turns, periodS, dm, rest = {}) =>
  turns.map((turn) => ({
    timeS: 0.3 + turn * periodS + 1e-3 * gaussian(random),
    dm: dm + 0.5 * gaussian(random),
    ...rest,
  }));

/** `count` different turns below `total`. */
export function someTurns(random, count, total) {
  const turns = new Set();
  while (turns.size < count) turns.add(Math.floor(random() * total));
  return [...turns];
}

/** Faint groups at random times and DMs. */
export const noise = (random, count, spanS, maxDm) =>
  Array.from({ length: count }, () => ({
    timeS: random() * spanS,
    dm: random() * maxDm,
    snr: 5 + Math.min(-Math.log(1 - random()) / 5.3, 1.5),
    widthMs: 2 ** (4 * random() - 1),
    events: 1 + Math.floor(3 * random()),
    score: 0.02,
  }));

export const acceptedRows = ({ candidates }) =>
  [...candidates.accepted.keys()].filter((row) => candidates.accepted[row]);
