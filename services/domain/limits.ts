/** Input past any of these is refused at once. docs/limits.md lists them. */
export const LIMITS = {
  eventsInBeam: 25_000_000,
  trialsInBeam: 200_000,
  /** Summed over all trials of a beam. */
  simulatedSamples: 200_000_000_000,
  simulatedSweepSamples: 4_000_000,
  simulatedBursts: 300_000,
  filesInBeam: 100_000,
  observationsInFile: 1_000_000,
  filesInArchive: 1_000_000,
  archiveDepth: 3,
  tableRows: 10_000_000,
  tableColumns: 10_000,
  tableCells: 300_000_000,
  classes: 64,
  modelBytes: 400 * 2 ** 20,
  lineBytes: 1 << 20,
  /** Gzip data may expand to this many times its size, or to the floor if that is more. */
  expansionRatio: 200,
  expansionFloorBytes: 2 ** 28,
  messageBytes: 32 << 20,
  streamBytes: 2_000_000_000,
  callsInFlight: 256,
  bytesInFlight: 512 << 20,
  messagesInCall: 1_000_000,
  listItemsInCall: 50_000_000,
} as const;
