import { NO_PULSE } from "../../services/domain/candidates.ts";
import { pick } from "../../services/domain/pick.ts";
import type { PlotData } from "../../services/domain/plot-data.ts";
import { idsOf } from "./entries.ts";
import type { Part, PartColumn } from "./run.ts";

/** Keeps some pulses' rows of columns in which pulse i owns the rows from `starts[i]` to `starts[i + 1]`. */
function keepRuns<Columns extends Record<string, Float32Array | Uint32Array>>(
  starts: Uint32Array,
  columns: Columns,
  pulses: readonly number[],
): [Uint32Array, Columns] {
  const kept = new Uint32Array(pulses.length + 1);
  for (const [i, pulse] of pulses.entries()) kept[i + 1] = kept[i]! + starts[pulse + 1]! - starts[pulse]!;
  const keep = (column: Float32Array | Uint32Array) => {
    const thinned = column.slice(0, kept.at(-1));
    for (const [i, pulse] of pulses.entries()) thinned.set(column.subarray(starts[pulse], starts[pulse + 1]), kept[i]);
    return thinned;
  };
  return [kept, Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, keep(column)])) as Columns];
}

function thinBeam(plots: PlotData, pulseOfRow: readonly number[], backgroundPoints: number): Part["beam"] {
  const pulses: number[] = [];
  const pulse = Uint32Array.from(pulseOfRow, (old) =>
    old + 1 < plots.pointStart.length ? pulses.push(old) - 1 : NO_PULSE,
  );
  const [pointStart, points] = keepRuns(plots.pointStart, plots.points, pulses);
  const { start: binStart, ...allBins } = plots.bins;
  const [start, bins] = keepRuns(binStart, allBins, pulses);
  const first = (column: Float32Array) => column.subarray(0, backgroundPoints);
  const { offsetS, dm, snr } = plots.background;
  const background = { offsetS: first(offsetS), dm: first(dm), snr: first(snr) };
  return { pulse, plots: { ...plots, background, pointStart, points, bins: { start, ...bins } } };
}

function keepRows({ name, numbers, texts }: PartColumn, rows: readonly number[]): PartColumn {
  return numbers?.length
    ? { name, numbers: pick(numbers, rows) }
    : { name, texts: rows.map((row) => texts?.[row] ?? "") };
}

/** A part with only the candidates in `ids`, and only the first of its background points. */
export function thinPart(part: Part, ids: ReadonlySet<string>, backgroundPoints: number): Part {
  const rows = idsOf(part).flatMap((id, row) => (ids.has(id) ? [row] : []));
  const { beam, folds } = part;
  const pulses = rows.map((row) => beam?.pulse[row] ?? NO_PULSE);
  return {
    columns: rows.length > 0 ? part.columns.map((column) => keepRows(column, rows)) : [],
    beam: beam && thinBeam(beam.plots, pulses, backgroundPoints),
    folds: folds && rows.map((row) => folds[row]),
  };
}
