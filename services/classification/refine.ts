// A few labels cannot make a model, but they can correct one. Boosting goes on from it, with unlabelled rows as
// anchors: each is taught the model's present opinion of it, so the new trees change only what the labels are about.
import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { DEFAULT_THRESHOLD } from "../domain/candidates.ts";
import { invalid } from "../domain/error.ts";
import { chooseColumns } from "../domain/feature-columns.ts";
import type { Plain } from "../domain/plain.ts";
import { createRandom, DEFAULT_SEED } from "../domain/random.ts";
import type { Table } from "../domain/table.ts";
import { checkTable } from "./check-table.ts";
import { checkFeatureKind } from "./chosen-model.ts";
import { isBlank, rowsWhere, sidesOf } from "./examples.ts";
import { labelClasses, UNLABELLED } from "./label-classes.ts";
import { loadLearner } from "./learners.ts";
import { likeliestClass, type Model, namedNumbers, type Prediction, predict, toMatrix } from "./model.ts";
import { encodeModel } from "./model-file.ts";
import { completeSettings } from "./settings.ts";
import { shuffle } from "./shuffle.ts";

const SETTINGS = {
  rounds: 40,
  rate: 0.2,
  depth: 4,
  leaves: 8,
  l2: 3,
  minWeight: 0.5,
  sample: 1,
  columns: 0.15,
  bins: 64,
};
const LABEL_WEIGHT = 5;
// The table's own rows are the likeliest to share the mistakes that its labels point at, so they hold less firmly.
const OWN_ANCHOR_WEIGHT = 0.3;
// To lose a pulse is worse than to gain a false one.
const PULSE_ANCHOR_WEIGHT = 10;
const MOST_ANCHORS = 5000;
const LEAST_CHANCE = 0.002;

interface Lesson {
  columns: Float64Array[];
  row: number;
  label: number;
  weight: number;
}

function anchor(
  columns: Float64Array[],
  rows: Uint32Array,
  { probabilities, score }: Prediction,
  weight: number,
  seed: number,
): Lesson[] {
  const classes = probabilities.length / score.length;
  const shuffled = shuffle(rows, createRandom(seed, 3));
  // Pulses are rare, and are sampled apart.
  const some = (isLikely: boolean) => [
    ...shuffled.filter((row) => score[row]! > 0.1 === isLikely).subarray(0, MOST_ANCHORS / 2),
  ];
  return [...some(true), ...some(false)].flatMap((row) => {
    const firmness = weight * (1 + PULSE_ANCHOR_WEIGHT * score[row]!);
    const chances = [...probabilities.subarray(row * classes, (row + 1) * classes)];
    return chances.flatMap((chance, label) =>
      chance > LEAST_CHANCE ? { columns, row, label, weight: firmness * chance } : [],
    );
  });
}

async function anchorAll(core: Core, model: Model, table: Table, seed: number): Promise<Lesson[]> {
  const count = checkTable(table);
  if (count === 0) return [];
  const columns = namedNumbers(table, model.features);
  return anchor(
    columns,
    rowsWhere(count, (row) => !isBlank(columns, row)),
    await predict(core, model, table),
    1,
    seed,
  );
}

/** Adds a table's labels, however few, to what a boosted model has learnt. */
export async function refine(
  core: Core,
  base: Model,
  request: Omit<Plain<pb.RefineRequest>, "model">,
): Promise<Plain<pb.RefineResponse>> {
  const { table, use, kind, anchors, seed = DEFAULT_SEED } = request;
  const learner = await loadLearner(base.learner);
  if (!learner.extend) throw invalid(`model: only a boosted model can go on learning, and this is ${base.learner}`);
  checkFeatureKind(base, kind.name, kind.version);
  const count = checkTable(table);
  const columns = namedNumbers(table, base.features);
  const { label } = chooseColumns(table, {
    labelColumn: use.labelColumn,
    columns: base.features,
    lastIsLabel: "always",
  });
  if (!label) throw invalid("no column is left to be the label. Name it with --label-column.");
  const given = labelClasses(label, use.positive);
  const rowsOf = (isLabelled: boolean) =>
    rowsWhere(count, (row) => (given.labels[row] !== UNLABELLED) === isLabelled && !isBlank(columns, row));
  const labelled = rowsOf(true);
  if (labelled.length === 0) throw invalid(`no row has both features and a label in column "${label.name}"`);

  const prediction = await predict(core, base, table);
  const [likeliest, sides, baseSides] = [likeliestClass(base, prediction), sidesOf(given), sidesOf(base)];
  const lessons = Array.from(labelled, (row) => {
    const k = given.labels[row]!;
    const same = base.classes.indexOf(given.classes[k]!.toLowerCase());
    return {
      columns,
      row,
      label: baseSides[same] === sides[k] ? same : likeliest(row, sides[k]!),
      weight: LABEL_WEIGHT,
    };
  }).concat(
    anchor(columns, rowsOf(false), prediction, OWN_ANCHOR_WEIGHT, seed),
    await anchorAll(core, base, anchors, seed),
  );

  const features = base.features.map((_, i) => Float64Array.from(lessons, (lesson) => lesson.columns[i]![lesson.row]!));
  const set = {
    matrix: toMatrix(features, base.fill),
    labels: Uint32Array.from(lessons, (lesson) => lesson.label),
    classes: base.classes.length,
  };
  const options = {
    settings: completeSettings(learner, SETTINGS),
    seed,
    weights: Float32Array.from(lessons, ({ weight }) => weight),
  };
  const parameters = learner.extend(core, set, options, base.parameters);
  const model = { ...base, parameters, settings: { ...base.settings, addedLabels: labelled.length, addedSeed: seed } };

  const after = await predict(core, model, table);
  const agreeing = ({ score }: Prediction) =>
    labelled.filter((row) => score[row]! >= DEFAULT_THRESHOLD === sides[given.labels[row]!]).length;
  const outcome = `The model agreed with ${agreeing(prediction)} of ${labelled.length} labels, and now agrees with ${agreeing(after)}.`;
  const isOneSided = labelled.every((row) => !sides[given.labels[row]!]);
  const warning = isOneSided
    ? ["No label is positive, so the model can only grow stricter. Label some real pulses too."]
    : [];
  return { model: encodeModel(model), notices: [...given.notices, outcome, ...warning] };
}
