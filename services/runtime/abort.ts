import { PulsiftError } from "../domain/error.ts";

/** Why a call was given up, as the error that its caller gets. */
export function abortError({ reason }: AbortSignal): PulsiftError {
  if (reason instanceof PulsiftError) return reason;
  if (reason instanceof Error && reason.name === "TimeoutError") {
    return new PulsiftError("deadline_exceeded", "the call's deadline has passed");
  }
  return new PulsiftError("canceled", "the call was cancelled");
}

/** Waits for `work`, but no longer than until `signal` aborts. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(abortError(signal));
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
