/** An observation's survey, MJD, pointing and beam. Those that a file lacks are empty. */
export type ObservationKey = readonly string[];

export const NO_KEY: ObservationKey = ["", "", "", ""];

/** Equal for equal keys only. */
export function keyId(key: ObservationKey): string {
  return key.join("\n");
}

/** Numbers the observations in a file as they are met. Rows that have no key belong to number 0. */
export function createObservations(): { keys: ObservationKey[]; observationOf(key: ObservationKey): number } {
  const keys = [NO_KEY];
  const numbers = new Map([[keyId(NO_KEY), 0]]);
  return {
    keys,
    observationOf(key) {
      if (!numbers.has(keyId(key))) numbers.set(keyId(key), keys.push(key) - 1);
      return numbers.get(keyId(key))!;
    },
  };
}

/** Calls `use` for each run of rows that share an observation. */
export function forEachRun(observation: Uint32Array, use: (number: number, start: number, end: number) => void): void {
  for (let start = 0, end = 1; start < observation.length; start = end++) {
    while (end < observation.length && observation[end] === observation[start]) end++;
    use(observation[start]!, start, end);
  }
}
