/** The reasons that this service gives. docs/sources.md explains each. */
export const REASONS = {
  sourcePhase: "source_phase",
  sourceDm: "source_dm",
  periodicInterference: "periodic_interference",
  rejectList: "reject_list",
  manyBeams: "many_beams",
  otherBeam: "other_beam",
  listedPulse: "listed_pulse",
  listedFaint: "listed_faint",
  listedUndispersed: "listed_undispersed",
  listedCrowded: "listed_crowded",
  listedFragment: "listed_fragment",
} as const;
