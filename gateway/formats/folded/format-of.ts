export type FoldedFormat = "pfd" | "bestprof" | "phcx";

/** The format that a file's name promises, if it is one of a folded candidate. */
export function foldedFormat(name: string): FoldedFormat | undefined {
  return /\.(pfd|bestprof|phcx)(\.gz)?$/.exec(name.toLowerCase())?.[1] as FoldedFormat | undefined;
}
