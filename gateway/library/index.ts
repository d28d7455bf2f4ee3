export type { ClusterRequest, Ranking } from "../../services/clustering/cluster.ts";
export type { Beam, Events } from "../../services/domain/beam.ts";
export type { Candidates } from "../../services/domain/candidates.ts";
export { type ErrorCode, PulsiftError } from "../../services/domain/error.ts";
export type { Catalog, CatalogMatch, Source } from "../../services/domain/sources.ts";
export type { Table } from "../../services/domain/table.ts";
export { startTelemetry } from "../../services/runtime/telemetry/start.ts";
export type { SiftRequest, SiftResponse, SiftSettings } from "../pipeline/stages.ts";
export { type ReadOptions, readBeams } from "./beams-in-files.ts";
export { type CandidateRow, candidateRows } from "./candidate-rows.ts";
export { type CallOptions, type Client, type ClientOptions, createClient } from "./client.ts";
export type { Input } from "./input.ts";
export { parseBeams } from "./parse-beams.ts";
export { readCatalog } from "./read-catalog.ts";
export {
  type BeamMessage,
  connectStreams,
  type KnownPulsars,
  type LiveBeam,
  type RankedMessage,
  type Streams,
  type StreamsOptions,
} from "./streams.ts";
