import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Column } from "../domain/table.ts";

/** In place of a class. */
export const UNLABELLED = 2 ** 32 - 1;

const NO_LABEL = /^(|\?|unsure|unknown|unlabell?ed|#?n\/?a|nan|null)$/;
const NEGATIVE =
  /^(false|no|n|negative|neg|noise|interference|rfi|wing|(non|not)[-_ a]*(pulsar|pulse|astrophysical)s?)$/;
const POSITIVE =
  /^(true|yes|y|positive|pos|real|pulse|burst|frb|rrat|msp|psr|magnetar|(very[-_ ])?(bright[-_ ])?pulsar)s?$/;

export interface Classes {
  /** Each row's place in `classes`, or UNLABELLED. */
  labels: Uint32Array;
  /** The negative ones first. */
  classes: string[];
  positive: string[];
  notices: string[];
}

// Letter case, padding and the spelling of a number make no difference.
function keyOf(label: string | number): string {
  const text = String(label).trim().toLowerCase();
  return /^[+-]?\d+(\.0*)?$/.test(text) ? String(Number(text)) : text;
}

const isPositive = (key: string) => POSITIVE.test(key) || Number(key) > 0;
const isNegative = (key: string) => NEGATIVE.test(key) || Number(key) <= 0;

function guessPositive(keys: string[], counts: number[]): string[] {
  const [positive, negative] = [keys.filter(isPositive), keys.filter(isNegative)];
  if (positive.length > 0 && negative.length > 0) {
    const strange = keys.find((key) => !isPositive(key) && !isNegative(key));
    if (strange === undefined) return positive;
    throw invalid(`is the label "${strange}" positive or not? Name the positive labels with --positive.`);
  }
  if (keys.every((key) => POSITIVE.test(key)) || negative.length === keys.length) return positive;
  if (negative.length > 0) return keys.filter((key) => !isNegative(key));
  if (positive.length > 0 && positive.length < keys.length) return positive;
  // Nothing in the names tells, and pulsars are rare.
  const commonest = counts.indexOf(Math.max(...counts));
  return keys.filter((_, k) => k !== commonest);
}

/** The classes that a column of labels names. `wanted` are the positive labels, or none to tell by their names. */
export function labelClasses({ name, numbers, texts }: Column, wanted: readonly string[]): Classes {
  const cells = texts.length > 0 ? texts : numbers;
  const labels = new Uint32Array(cells.length);
  const [keys, spellings, counts] = [[] as string[], [] as string[], [] as number[]];
  const seen = new Map<string | number, number>();
  const classOf = (cell: string | number) => {
    const key = keyOf(cell);
    if (NO_LABEL.test(key)) return UNLABELLED;
    if (keys.includes(key)) return keys.indexOf(key);
    if (keys.length === LIMITS.classes)
      throw invalid(
        `column "${name}" has over ${LIMITS.classes} different values, so it is no label. Name that with --label-column.`,
      );
    spellings.push(String(cell).trim());
    counts.push(0);
    return keys.push(key) - 1;
  };
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row]!;
    const label = seen.get(cell) ?? seen.set(cell, classOf(cell)).get(cell)!;
    labels[row] = label;
    if (label !== UNLABELLED) counts[label]!++;
  }

  const absent = wanted.find((label) => !keys.includes(keyOf(label)));
  if (absent !== undefined)
    throw invalid(`positive: no row has the label "${absent}". There are: ${spellings.join(", ")}.`);
  const positive = wanted.length > 0 ? wanted.map(keyOf) : guessPositive(keys, counts);
  const side = (k: number) => Number(positive.includes(keys[k]!));
  const order = [...keys.keys()].sort(
    (a, b) => side(a) - side(b) || Number(keys[a]) - Number(keys[b]) || (keys[a]! < keys[b]! ? -1 : 1),
  );
  const places = keys.map((_, k) => order.indexOf(k));
  const list = (wantedSide: number) =>
    order.flatMap((k) => (side(k) === wantedSide ? `${spellings[k]} (${counts[k]})` : [])).join(", ") || "none";
  return {
    labels: labels.map((label) => (label === UNLABELLED ? label : places[label]!)),
    classes: order.map((k) => spellings[k]!),
    positive: order.filter(side).map((k) => spellings[k]!),
    notices: [`Positive: ${list(1)}. Negative: ${list(0)}.`],
  };
}
