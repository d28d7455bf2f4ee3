export type { Beam, Events } from "../../services/domain/beam.ts";
export type { Candidates } from "../../services/domain/candidates.ts";
export { type ErrorCode, PulsiftError } from "../../services/domain/error.ts";
export type { Table } from "../../services/domain/table.ts";
export { startTelemetry } from "../../services/runtime/telemetry/start.ts";
export type { SiftRequest, SiftResponse, SiftSettings } from "../pipeline/stages.ts";
export { type CandidateRow, candidateRows } from "./candidate-rows.ts";
export { type CallOptions, type Client, type ClientOptions, createClient } from "./client.ts";
export type { Input } from "./input.ts";
