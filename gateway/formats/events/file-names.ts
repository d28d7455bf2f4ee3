export type FileKind = "events" | "table" | "listed" | "inf" | "archive" | "other";

export interface FileName {
  /** A "table" is a CSV or TSV file, of which only the header tells whether it holds events. */
  kind: FileKind;
  /** The name of its beam. */
  stem: string;
  /** The DM trial that the name gives. */
  dm?: number;
}

const ENDINGS: [RegExp, FileKind][] = [
  [/(?:\.singlepulse|singlepulses\.csv)(?:\.gz)?$/i, "events"],
  [/(?:\.inf|_inf\.txt)(?:\.gz)?$/i, "inf"],
  [/\.[ct]sv(?:\.gz)?$/i, "table"],
  [/\.cands?(?:\.gz)?$/i, "listed"],
  [/\.(?:tar|tar\.gz|tgz)$/i, "archive"],
  [/(?:\.gz)?$/i, "other"],
];
const TRIAL = /(?:^|_)DM(-?\d+\.\d+|\d+(?=$|[_.]))(?!.*_DM\d)/i;

/** What a file's name says of it. */
export function parseFileName(name: string): FileName {
  for (const [ending, kind] of ENDINGS) {
    const end = name.search(ending);
    if (end < 0) continue;
    const stem = name.slice(0, end);
    const trial = TRIAL.exec(stem);
    if (!trial) return { kind, stem };
    return { kind, stem: stem.slice(0, trial.index) + stem.slice(trial.index + trial[0].length), dm: Number(trial[1]) };
  }
  return { kind: "other", stem: name };
}

/** The name of one beam of a file that holds several. */
export function keyedName(stem: string, key: readonly string[]): string {
  return [stem, ...key].filter((part) => part !== "").join("_");
}
