import type * as pb from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import { pickRows, rowsWhere, sidesOf } from "../../services/classification/examples.ts";
import { labelledTable } from "../../services/classification/labelled-table.ts";
import { shuffle } from "../../services/classification/shuffle.ts";
import type { ClusterOptions } from "../../services/clustering/cluster.ts";
import { NO_MATRIX } from "../../services/clustering/cluster.ts";
import { completeSettings } from "../../services/clustering/settings.ts";
import { invalid } from "../../services/domain/error.ts";
import { LIMITS } from "../../services/domain/limits.ts";
import type { Plain } from "../../services/domain/plain.ts";
import { createRandom, DEFAULT_SEED } from "../../services/domain/random.ts";
import { clusterCandidates } from "./cluster.ts";
import { createPaperFigures, hiddenFigures } from "./protocol-figures.ts";
import type { Call } from "./services.ts";

export type ProtocolResult = Plain<pb.RunProtocolResponse>;

const PAPER_KNOWN_SHARE = 1600 / 1639;
const DRAWS = 20;

/** Hides some of a table's pulsars among its other rows, again and again, and sees how PHCAL finds them. */
export async function runProtocol(
  request: Plain<pb.RunProtocolRequest>,
  call: Call,
  options: Partial<ClusterOptions> = {},
): Promise<ProtocolResult> {
  // Both sides come from one table, so they cannot differ in scale or order.
  const settings = completeSettings({ ...request.settings, trustColumns: true });
  const labelled = labelledTable(request.table, request.use);
  const { features, labels } = labelled;
  for (const { name, numbers } of features.columns) {
    const row = numbers.findIndex((value) => !Number.isFinite(value));
    if (row >= 0) throw invalid(`table: row ${labelled.rows[row]}: ${name} is missing or infinite`);
  }
  const isPositive = sidesOf(labelled);
  const isPulsar = (row: number) => isPositive[labels[row]!]!;
  const pulsars = rowsWhere(labels.length, isPulsar);
  const usual = Math.min(pulsars.length - 1, Math.round(PAPER_KNOWN_SHARE * pulsars.length));
  const { known = usual, draws: count = DRAWS, seed = DEFAULT_SEED } = request;
  if (known < 1 || known >= pulsars.length) {
    throw invalid(`known: of the table's ${pulsars.length} pulsars, at least one must be known and one hidden`);
  }
  if (count < 1 || count > LIMITS.protocolDraws) throw invalid(`draws: give from 1 to ${LIMITS.protocolDraws}`);

  const draws = [];
  for (let draw = 0; draw < count; draw++) {
    const knownRows = shuffle(pulsars.slice(), createRandom(seed, draw)).slice(0, known).sort();
    const isKnown = new Set(knownRows);
    const poolRows = rowsWhere(labels.length, (row) => !isKnown.has(row));
    const isHidden = (row: number) => isPulsar(poolRows[row]!);
    const paper = createPaperFigures(known, pulsars.length, isHidden, settings.share);
    const tables = { known: pickRows(features, knownRows), pool: pickRows(features, poolRows) };
    const columns = features.columns.map(({ name }) => name);
    const ranking = await clusterCandidates({ ...tables, columns, settings, matrix: NO_MATRIX }, call, {
      ...options,
      onBlock(detail, index, blocks) {
        paper.add(detail);
        options.onBlock?.(detail, draw * blocks + index, count * blocks);
      },
    });
    draws.push({ ...paper.figures(), ...hiddenFigures(ranking, isHidden) });
  }
  return { known, hidden: pulsars.length - known, pool: labels.length - known, draws, notes: labelled.notices };
}
