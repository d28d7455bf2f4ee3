import {
  BATCH,
  type Perceptron,
  scorePerceptron,
  trainPerceptron,
  weightCount,
} from "../../../wasm-core/src/learners/perceptron.ts";
import { invalid } from "../../domain/error.ts";
import { type Learner, storedArray } from "../learner.ts";
import { showScaledSum, showSum, storedScaling } from "./scaled-features.ts";

const MAX_HIDDEN = 4096;
// A small table needs as many steps as this, however few passes over it they make.
const LEAST_STEPS = 5000;

/** A perceptron with one hidden layer. */
export const mlp: Learner<Perceptron, "hidden" | "epochs" | "rate" | "decay"> = {
  settings: {
    hidden: { default: 0, min: 0, max: MAX_HIDDEN, whole: true, help: "hidden units; 0 chooses by the table" },
    epochs: { default: 0, min: 0, max: 100_000, whole: true, help: "passes over the rows; 0 chooses by the table" },
    rate: { default: 0.01, min: 0.000001, max: 1, help: "the learning rate at the start" },
    decay: { default: 0.1, min: 0, max: 1000, help: "the penalty on squared weights, against the loss of all rows" },
  },

  train(core, set, { settings, seed }) {
    const { rows, columns } = set.matrix;
    const hidden = settings.hidden || Math.min(128, Math.max(16, columns + set.classes));
    const epochs = settings.epochs || Math.max(50, (LEAST_STEPS * BATCH) / rows);
    return trainPerceptron(core, set, { ...settings, hidden, steps: Math.ceil((epochs * rows) / BATCH), seed });
  },

  validate(parameters, { features, classes }) {
    const hidden = storedArray(parameters, "hidden", Uint32Array, 1);
    if (hidden[0]! > MAX_HIDDEN) throw invalid(`parameters.hidden: more than ${MAX_HIDDEN} units`);
    const weights = storedArray(parameters, "weights", Float32Array, weightCount(features, hidden[0]!, classes));
    return { ...storedScaling(parameters, features), hidden, weights };
  },

  predict: scorePerceptron,

  describe(model, { features, classes }) {
    const units = Array.from({ length: model.hidden[0]! }, (_, unit) => `h${unit + 1}`);
    let next = 0;
    const nextUnit = (inputs: number) => {
      next += inputs + 1;
      return [model.weights.subarray(next - inputs - 1, next - 1), model.weights[next - 1]!] as const;
    };
    return [
      ...units.map((unit) => `${unit} = tanh(${showScaledSum(...nextUnit(features.length), model, features)})`),
      ...classes.map((name) => `${name} ~ exp(${showSum(...nextUnit(units.length), units)})`),
    ].join("\n");
  },
};
