import { type CandidatesMessage, CandidatesMessageSchema } from "../../proto/generated/pulsift/v1/streams_pb.ts";
import type { Plain } from "../../services/domain/plain.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { encode } from "../../services/runtime/codec/wire.ts";

export type Announcement = Plain<CandidatesMessage>;

export const NO_ANNOUNCEMENT = toPlain(CandidatesMessageSchema, {});

/** The payload of a message on the candidates' subject. */
export function announce(state: "running" | "done" | "failed", content: Partial<Announcement>): Uint8Array {
  return encode(CandidatesMessageSchema, { ...NO_ANNOUNCEMENT, ...content, state });
}
