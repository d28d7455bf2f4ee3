/** The DM in the name of a time series that PRESTO dedispersed. A fold of one records it nowhere else. */
export function trialDm(inputFile: string): number | undefined {
  const [, dm] = /_DM(\d+\.\d+)\.s?dat$/.exec(inputFile) ?? [];
  return dm === undefined ? undefined : Number(dm);
}
