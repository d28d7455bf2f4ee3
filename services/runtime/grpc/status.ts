import { type StatusObject, status } from "@grpc/grpc-js";
import { type ErrorCode, PulsiftError } from "../../domain/error.ts";

// The details travel in a header, and most clients refuse over 8 kB of those.
const DETAILS_LENGTH = 800;

const STATUSES: Record<ErrorCode, status> = {
  invalid_argument: status.INVALID_ARGUMENT,
  not_found: status.NOT_FOUND,
  failed_precondition: status.FAILED_PRECONDITION,
  resource_exhausted: status.RESOURCE_EXHAUSTED,
  unauthenticated: status.UNAUTHENTICATED,
  unavailable: status.UNAVAILABLE,
  canceled: status.CANCELLED,
  deadline_exceeded: status.DEADLINE_EXCEEDED,
  internal: status.INTERNAL,
};

type Status = Pick<StatusObject, "code" | "details">;

export function toStatus(cause: unknown): Status {
  const { code, message } = PulsiftError.from(cause);
  // Through UTF-8, since grpc-js throws on half of a surrogate pair.
  return { code: STATUSES[code], details: Buffer.from(message.slice(0, DETAILS_LENGTH)).toString() };
}

/** The error for a failed call. `peer` says who was called: "the features service at HOST:PORT". */
export function fromStatus({ code, details }: Status, peer: string): PulsiftError {
  if (code === status.UNAVAILABLE) return new PulsiftError("unavailable", `${peer} is unavailable: ${details}`);
  if (code === status.UNIMPLEMENTED) return new PulsiftError("unavailable", `${peer} is not served there: ${details}`);
  const known = (Object.keys(STATUSES) as ErrorCode[]).find((name) => STATUSES[name] === code);
  return new PulsiftError(known ?? "internal", details);
}
