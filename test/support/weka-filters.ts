import { execFileSync } from "node:child_process";

export const WEKA_JAR = process.env.PULSIFT_WEKA_JAR ?? "/usr/share/java/weka.jar";
export const WEKA_FILTERS = {
  infogain: "InfoGain",
  gainratio: "GainRatio",
  symmetrical: "SymmetricalUncert",
  oner: "OneR",
};

/** Weka's ranking of an ARFF file's features. It prints at least three decimals. */
export function wekaRanking(filter, path) {
  const evaluator = `weka.attributeSelection.${WEKA_FILTERS[filter]}AttributeEval`;
  const args = ["-cp", WEKA_JAR, evaluator, "-s", "weka.attributeSelection.Ranker", "-i", path];
  const text = execFileSync("java", args, { encoding: "utf8" }).split("Ranked attributes:")[1];
  return [...text.matchAll(/^ *([\d.]+) +\d+ (\S+)$/gm)].map(([, merit, name]) => ({
    name,
    merit: merit / (filter === "oner" ? 100 : 1),
  }));
}
