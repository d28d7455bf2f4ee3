/** fast-check's settings for a parser or kernel. For a long run: PULSIFT_FUZZ_RUNS=100000 PULSIFT_FUZZ_SEED=7. */
export const FUZZ = {
  numRuns: Number(process.env.PULSIFT_FUZZ_RUNS ?? 300),
  seed: Number(process.env.PULSIFT_FUZZ_SEED ?? 1),
};
