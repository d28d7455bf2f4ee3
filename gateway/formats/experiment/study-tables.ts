import { sidesOf } from "../../../services/classification/examples.ts";
import { RANKING_FOLD, type Study, type Trial } from "../../../services/classification/experiment.ts";
import { findings, missedShares } from "../../../services/classification/findings.ts";
import { median } from "../../../services/classification/metrics.ts";
import type { CsvTable } from "../write-csv.ts";

export type Row = Record<string, string | number | boolean>;

/** Rows that have the same keys, as a table. */
export function tableOf(rows: Row[]): CsvTable {
  return {
    columns: Object.entries(rows[0] ?? {}).map(([name, first]) =>
      typeof first === "number"
        ? { name, numbers: Float64Array.from(rows, (row) => Math.round(Number(row[name]) * 1e5) / 1e5) }
        : { name, texts: rows.map((row) => String(row[name])) },
    ),
  };
}

/** Each classifier's medians over its folds, the best F-measure first. */
export function summarise(trials: Trial[]) {
  const classifiers = new Map<string, Trial[]>();
  for (const trial of trials) {
    const key = [trial.alm, trial.select, trial.learner, trial.smote].join();
    classifiers.set(key, [...(classifiers.get(key) ?? []), trial]);
  }
  const rows = [...classifiers.values()].map((folds) => {
    const { alm, select, learner, smote } = folds[0]!;
    const of = (figure: "recall" | "precision" | "f1" | "fitS") => median(folds.map((trial) => trial[figure]));
    return {
      alm,
      select,
      learner,
      smote,
      recall: of("recall"),
      precision: of("precision"),
      f1: of("f1"),
      fit_s: of("fitS"),
    };
  });
  return rows.sort((a, b) => b.f1 - a.f1);
}

function missedRows({ table, folds }: Study, trials: Trial[], ids: string[]): Row[] {
  const [shares, sides] = [missedShares(trials), sidesOf(table)];
  const classifiers = trials.filter(({ fold }) => fold === trials[0]!.fold).length;
  const tested = [...table.rows].filter((_, i) => sides[table.labels[i]!] && folds[i] !== RANKING_FOLD);
  return tested
    .map((row) => ({
      row,
      id: ids[row] ?? "",
      missed_by: Math.round((shares.get(row) ?? 0) * classifiers),
      classifiers,
    }))
    .sort((a, b) => b.missed_by - a.missed_by);
}

/** A study's result files, by name. `ids` are those of the table's rows, if it has any. */
export function studyTables(study: Study, trials: Trial[], ids: string[]): Record<string, Row[]> {
  return {
    "trials.csv": trials.map(({ alm, select, learner, smote, fold, recall, precision, f1, fitS }) => ({
      alm,
      select,
      learner,
      smote,
      fold,
      recall,
      precision,
      f1,
      fit_s: fitS,
    })),
    "classifiers.csv": summarise(trials),
    "rankings.csv": study.rankings.flatMap(({ alm, select, ranking }) =>
      ranking.map(({ name, merit }, i) => ({ alm, select, rank: i + 1, feature: name, merit })),
    ),
    "missed.csv": missedRows(study, trials, ids),
    "findings.csv": findings(trials).map(({ name, paper, measured }) => ({ finding: name, paper, measured })),
  };
}
