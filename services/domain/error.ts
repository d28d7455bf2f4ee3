/** The kinds of failure, named as gRPC names them. Each edge maps them once. */
export type ErrorCode =
  | "invalid_argument"
  | "not_found"
  | "failed_precondition"
  | "resource_exhausted"
  | "unauthenticated"
  | "unavailable"
  | "canceled"
  | "deadline_exceeded"
  | "internal";

/** A failure whose message names the place, the cause and the way out. */
export class PulsiftError extends Error {
  override readonly name = "PulsiftError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  /** Keeps a PulsiftError, and wraps anything else as `internal`. */
  static from(cause: unknown): PulsiftError {
    if (cause instanceof PulsiftError) return cause;
    return new PulsiftError("internal", cause instanceof Error ? cause.message : String(cause), { cause });
  }
}

/** The error for input that cannot be used. */
export function invalid(message: string): PulsiftError {
  return new PulsiftError("invalid_argument", message);
}
