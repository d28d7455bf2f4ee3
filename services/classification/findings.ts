// The D-RAPID paper's questions, put to a study's trials.
import { mean } from "../domain/moments.ts";
import { NO_SELECTION, type Trial } from "./experiment.ts";

const BINARY = "2";
const HARD = { from: 0.75, below: 1 };

/** A figure of the paper's, and ours: NaN where the grid lacks the trials for it. */
export interface Finding {
  name: string;
  paper: string;
  measured: number;
}

/** For each positive row that was ever missed, the share of the classifiers that missed it. */
export function missedShares(trials: readonly Trial[]): Map<number, number> {
  const tested = new Map<number, number>();
  for (const { fold } of trials) tested.set(fold, (tested.get(fold) ?? 0) + 1);
  const counts = new Map<number, { fold: number; misses: number }>();
  for (const { fold, missed } of trials)
    for (const row of missed) counts.set(row, { fold, misses: (counts.get(row)?.misses ?? 0) + 1 });
  return new Map([...counts].map(([row, { fold, misses }]) => [row, misses / tested.get(fold)!]));
}

export function findings(trials: readonly Trial[]): Finding[] {
  const forests = (isAlm: boolean, select: string) =>
    trials.filter((trial) => trial.learner === "forest" && (trial.alm !== BINARY) === isAlm && trial.select === select);
  const [binary, alm, selected] = [
    forests(false, NO_SELECTION),
    forests(true, NO_SELECTION),
    forests(true, "infogain"),
  ];
  const meanOf = (some: Trial[], figure: "recall" | "f1" | "fitS") => mean(some.map((trial) => trial[figure]));

  const hard = [...missedShares(trials)].filter(([, share]) => share >= HARD.from && share < HARD.below);
  const foundShare = (isAlm: boolean) => {
    const side = trials.filter((trial) => (trial.alm !== BINARY) === isAlm);
    const shares = missedShares(side);
    return side.length > 0 ? mean(hard.map(([row]) => 1 - (shares.get(row) ?? 0))) : Number.NaN;
  };
  return [
    { name: "forest, ALM, information gain: recall", paper: "0.96", measured: meanOf(selected, "recall") },
    { name: "forest, ALM, information gain: F-measure", paper: "0.95", measured: meanOf(selected, "f1") },
    {
      name: "forest's recall, ALM / binary",
      paper: "over 0.98",
      measured: meanOf(alm, "recall") / meanOf(binary, "recall"),
    },
    {
      name: "forest's F-measure, ALM / binary",
      paper: "over 0.98",
      measured: meanOf(alm, "f1") / meanOf(binary, "f1"),
    },
    {
      name: "forest's training time, ALM / binary",
      paper: "0.53",
      measured: meanOf(alm, "fitS") / meanOf(binary, "fitS"),
    },
    {
      name: "the same, with information gain",
      paper: "0.46",
      measured: meanOf(selected, "fitS") / meanOf(binary, "fitS"),
    },
    {
      name: "chance to find a hard pulse, ALM / binary",
      paper: "2 to 3",
      measured: foundShare(true) / foundShare(false),
    },
  ];
}
