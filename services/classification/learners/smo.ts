import { classPairs, isLinear, type Svm, scoreSvm, trainSvm } from "../../../wasm-core/src/learners/svm.ts";
import { invalid } from "../../domain/error.ts";
import { type Learner, storedArray } from "../learner.ts";
import { checkStarts } from "../trees/validate-trees.ts";
import { showScaledSum, showSum, storedScaling } from "./scaled-features.ts";

const MAX_DEGREE = 5;

/** A support vector machine for each pair of classes, with calibrated scores. */
export const smo: Learner<Svm, "cost" | "degree" | "gamma" | "tolerance"> = {
  settings: {
    cost: { default: 1, min: 0.000001, max: 10_000, help: "C, the cost of a row inside the margin" },
    degree: { default: 1, min: 1, max: MAX_DEGREE, whole: true, help: "above 1, the kernel (x.y + 1)^degree" },
    gamma: { default: 0, min: 0, max: 1_000_000, help: "above 0, the RBF kernel exp(-gamma |x - y|^2)" },
    tolerance: { default: 0.001, min: 0.00001, max: 1, help: "how far from optimal a row may stay" },
  },

  train(core, set, { settings }) {
    if (settings.degree > 1 && settings.gamma > 0)
      throw invalid("settings: degree chooses the polynomial kernel and gamma the RBF kernel. Set only one.");
    return trainSvm(core, set, settings);
  },

  validate(parameters, { features, classes }) {
    const machines = (classes * (classes - 1)) / 2;
    const kernel = storedArray(parameters, "kernel", Float64Array, 2);
    const [degree = 0, gamma = 0] = kernel;
    if (!Number.isInteger(degree) || degree < 1 || degree > MAX_DEGREE || gamma < 0)
      throw invalid(`parameters.kernel: there is none of degree ${degree} and gamma ${gamma}`);
    const machineStart = storedArray(parameters, "machineStart", Uint32Array, machines + 1);
    const weights = storedArray(parameters, "weights", Float32Array);
    checkStarts("machineStart", machineStart, weights.length);
    return {
      ...storedScaling(parameters, features),
      kernel,
      machineStart,
      vectors: storedArray(parameters, "vectors", Float32Array, weights.length * features),
      weights,
      biases: storedArray(parameters, "biases", Float64Array, machines),
      sigmoids: storedArray(parameters, "sigmoids", Float64Array, 2 * machines),
    };
  },

  predict: scoreSvm,

  describe(svm, { features, classes }) {
    const [degree, gamma] = svm.kernel;
    const kernel = gamma ? `exp(-${gamma} |x - y|^2)` : `(x.y + 1)^${degree}`;
    const lines = classPairs(classes.length).flatMap(([first, second], machine) => {
      const [start = 0, end = 0] = svm.machineStart.subarray(machine);
      if (start === end) return [];
      const [slope = 0, offset = 0] = svm.sigmoids.subarray(2 * machine);
      const decision = isLinear(svm.kernel)
        ? showScaledSum(svm.vectors.subarray(start * features.length), svm.biases[machine]!, svm, features)
        : `a sum of ${kernel} over ${end - start} support vectors`;
      return [
        `${classes[first]} against ${classes[second]}`,
        `  decision = ${decision}`,
        `  log odds = ${showSum([slope], offset, ["decision"])}`,
      ];
    });
    return lines.join("\n");
  },
};
