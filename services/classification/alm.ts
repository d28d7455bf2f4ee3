import { invalid } from "../domain/error.ts";
import { ALM_SCHEMES, oneOf, type Scheme } from "./choices.ts";
import { type Examples, sidesOf } from "./examples.ts";
import type { LabelledTable } from "./labelled-table.ts";

const MID_DM = 100;
const FAR_DM = 175;
const STRONGEST_WEAK = 8;

const DISTANCES = ["near", "mid", "far"];
const GRADES = DISTANCES.flatMap((distance) => [`${distance}-weak`, `${distance}-strong`]);
const CLASSES: Record<Scheme, string[]> = {
  "2": ["pulsar"],
  "4*": ["pulsar", "very-bright-pulsar", "rrat"],
  "4": DISTANCES,
  "7": GRADES,
  "8": [...GRADES, "rrat"],
};

const isRrat = (label: string) => /rrat/i.test(label);
const isBright = (label: string) => /bright/i.test(label);

/** What a table lacks for a scheme, if anything. */
export function lackFor(scheme: Scheme, { peakDm, meanSnr, positive }: LabelledTable): string | undefined {
  if (scheme === "2") return undefined;
  if (scheme === "4*")
    return positive.some((label) => isRrat(label) || isBright(label))
      ? undefined
      : 'the label "rrat" or "very bright pulsar"';
  if (!peakDm) return "a column of numbers snr_peak_dm or SNRPeakDM";
  if (scheme !== "4" && !meanSnr) return "a column of numbers snr_mean or AvgSNR";
  return scheme === "8" && !positive.some(isRrat) ? 'the label "rrat"' : undefined;
}

/** Automatically labelled multiclass: sorts the positive rows into a scheme's classes. No scheme keeps the labels' own. */
export function applyAlm(table: LabelledTable, name: string): Examples {
  const { features, labels, classes, positive, peakDm, meanSnr } = table;
  if (name === "") return { features, labels, classes, positive };
  const scheme = oneOf("alm", ALM_SCHEMES, name);
  const lack = scheme === "8" ? lackFor("7", table) : scheme === "4*" ? undefined : lackFor(scheme, table);
  if (lack) throw invalid(`alm: scheme ${scheme} needs ${lack}`);

  const [sides, rrats, brights] = [sidesOf(table), classes.map(isRrat), classes.map(isBright)];
  function classOf(label: number, row: number): number {
    if (scheme === "2") return 0;
    if (scheme === "4*") return rrats[label] ? 2 : Number(brights[label]);
    if (scheme === "8" && rrats[label]) return GRADES.length;
    const distance = Number(peakDm![row]! >= MID_DM) + Number(peakDm![row]! >= FAR_DM);
    return scheme === "4" ? distance : 2 * distance + Number(meanSnr![row]! > STRONGEST_WEAK);
  }
  return {
    features,
    labels: labels.map((label, row) => (sides[label] ? 1 + classOf(label, row) : 0)),
    classes: ["non-pulsar", ...CLASSES[scheme]],
    positive: CLASSES[scheme],
  };
}
