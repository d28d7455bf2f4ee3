import type { Trial } from "../../services/classification/experiment.ts";
import type { Figure, Plot } from "./figure.ts";

const AXES = {
  recall: { label: "Recall" },
  f1: { label: "F-measure" },
  fitS: { label: "Training time (s)", scale: "log" },
} as const;

const distinct = (trials: Trial[], key: "alm" | "select" | "learner") => [
  ...new Set(trials.map((trial) => trial[key])),
];

// A box for each scheme, side by side, at each learner or filter.
function boxes(trials: Trial[], along: "learner" | "select", figure: keyof typeof AXES, title?: string): Plot {
  const categories = distinct(trials, along);
  return {
    title,
    x: { label: along === "learner" ? "Learner" : "Feature selection", categories },
    y: AXES[figure],
    marks: distinct(trials, "alm").map((alm) => ({
      kind: "boxes",
      name: `scheme ${alm}`,
      samples: categories.map((name) =>
        trials.filter((trial) => trial.alm === alm && trial[along] === name).map((trial) => trial[figure]),
      ),
    })),
  };
}

/** The D-RAPID paper's box plots, by name: its figure 5 for the least selection tried, and its figure 6 for each learner. */
export function studyFigures(trials: Trial[]): Record<string, Figure> {
  const select = trials.some((trial) => trial.select === "none") ? "none" : trials[0]!.select;
  const plain = trials.filter((trial) => trial.select === select);
  const byLearner = (figure: keyof typeof AXES) =>
    distinct(trials, "learner").map((learner) => [
      boxes(
        trials.filter((trial) => trial.learner === learner),
        "select",
        figure,
        learner,
      ),
    ]);
  return {
    scores: {
      title: `Scores by ALM scheme (selection: ${select})`,
      rows: [[boxes(plain, "learner", "recall")], [boxes(plain, "learner", "f1")]],
    },
    times: { title: `Training times by ALM scheme (selection: ${select})`, rows: [[boxes(plain, "learner", "fitS")]] },
    "selection-scores": { title: "F-measure by feature selection", rows: byLearner("f1") },
    "selection-times": { title: "Training times by feature selection", rows: byLearner("fitS") },
  };
}
