import { rowsByClass } from "../../wasm-core/src/matrix.ts";
import { invalid } from "../domain/error.ts";
import { createRandom, type Random } from "../domain/random.ts";
import { sidesOf } from "./examples.ts";
import type { LabelledTable } from "./labelled-table.ts";
import { shuffle } from "./shuffle.ts";

const MOST_FOLDS = 1000;

function dealRows({ labels, classes }: LabelledTable, count: number, random: Random): Uint32Array {
  const folds = new Uint32Array(labels.length);
  let dealt = 0;
  for (const rows of rowsByClass(labels, classes.length))
    for (const row of shuffle(rows, random)) folds[row] = dealt++ % count;
  return folds;
}

// Those with most positives first, each beam goes to the fold that is shortest of what it brings.
function dealBeams(table: LabelledTable, beamOf: Uint32Array, count: number, random: Random): Uint32Array {
  const sides = sidesOf(table);
  const beams: { positives: number; negatives: number; fold: number }[] = [];
  for (let row = 0; row < beamOf.length; row++) {
    beams[beamOf[row]!] ??= { positives: 0, negatives: 0, fold: 0 };
    beams[beamOf[row]!]![sides[table.labels[row]!] ? "positives" : "negatives"]++;
  }
  for (const side of ["positives", "negatives"] as const) {
    const found = beams.filter((beam) => beam[side] > 0).length;
    const remedy = "The rows of a beam stay in one fold: add beams, use fewer folds, or allow --mix-beams.";
    if (found < count)
      throw invalid(`folds: ${count} folds need as many beams with ${side}, and column "beam" has ${found}. ${remedy}`);
  }
  const order = Array.from(shuffle(Uint32Array.from(beams.keys()), random), (beam) => beams[beam]!);
  const folds = Array.from({ length: count }, (_, fold) => ({ positives: 0, negatives: 0, fold }));
  for (const beam of order.sort((a, b) => b.positives - a.positives || b.negatives - a.negatives)) {
    const side = beam.positives > 0 ? "positives" : "negatives";
    const shortest = folds.reduce((best, fold) => (fold[side] < best[side] ? fold : best));
    shortest.positives += beam.positives;
    shortest.negatives += beam.negatives;
    beam.fold = shortest.fold;
  }
  return beamOf.map((beam) => beams[beam]!.fold);
}

/** Each row's fold. The folds share the classes evenly, as far as keeping each beam whole allows. */
export function assignFolds(table: LabelledTable, count: number, seed: number): Uint32Array {
  if (count < 2 || count > MOST_FOLDS) throw invalid(`folds: must be from 2 to ${MOST_FOLDS}`);
  const sides = sidesOf(table);
  const positives = table.labels.reduce((sum, label) => sum + Number(sides[label]), 0);
  for (const [side, found] of [
    ["positive", positives],
    ["negative", table.labels.length - positives],
  ] as const)
    if (found < count)
      throw invalid(`folds: too few rows. ${count} folds need as many ${side} rows, and there are ${found}.`);
  const random = createRandom(seed, 2);
  return table.beams ? dealBeams(table, table.beams, count, random) : dealRows(table, count, random);
}
