import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import type { DescMethod, DescService } from "@bufbuild/protobuf";
import { invalid, PulsiftError } from "../../services/domain/error.ts";
import { untilAborted } from "../../services/runtime/abort.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import type { Method, RequestOf, ResponseOf } from "../../services/runtime/service.ts";
import type { Pipeline, PipelineMethod } from "../pipeline/orchestrations.ts";
import { type Api, SERVICE_NAMES, type ServiceName } from "../pipeline/services.ts";
import type { Input } from "./input.ts";

export interface ClientOptions {
  /** A server's gRPC address: HOST:PORT or tls://HOST:PORT. Without it, calls run in this process. */
  server?: string;
  /** The server's token. Default: PULSIFT_TOKEN. */
  token?: string;
  /** PEM certificates to trust in place of the system's. Default: the file that PULSIFT_TLS_CA names. */
  ca?: string | Uint8Array;
  /** In process: the most threads to start, or 0 to work on the caller's. Default: all cores. */
  threads?: number;
  /** In process: a folder of model files, which calls may name. */
  models?: string;
}

export interface CallOptions {
  /** Cancels the call, down to its kernels. */
  signal?: AbortSignal;
  /** Cancels it after this long, with `deadline_exceeded`. */
  timeoutMs?: number;
}

type Calls<S extends DescService, Names extends Method<S> = Method<S>> = {
  [M in Names]: (request: Input<RequestOf<S, M>>, options?: CallOptions) => Promise<ResponseOf<S, M>>;
};

/** The pipeline's calls, such as `sift`, and under each service's name its own. Each rejects with a PulsiftError. */
export type Client = Calls<Pipeline, PipelineMethod> & { [S in ServiceName]: Calls<Api[S]> } & {
  /** Waits for the calls in flight, then ends threads and connections. An idle client keeps no process alive. */
  close(): Promise<void>;
};

/** Where a client's calls go. */
export interface Backend {
  call(method: DescMethod, request: unknown, options: { signal?: AbortSignal; deadlineMs?: number }): Promise<unknown>;
  close(): void | Promise<void>;
}

/** A client whose calls run in this process or, given `server`, there. The calls and their results are the same. */
export function createClient(options: ClientOptions = {}): Client {
  const inFlight = new Set<Promise<unknown>>();
  let backend: Promise<Backend> | undefined;
  let isClosed = false;

  async function call(method: DescMethod, given: unknown, { signal, timeoutMs }: CallOptions = {}): Promise<unknown> {
    if (isClosed) throw new PulsiftError("failed_precondition", "the client is closed");
    if (timeoutMs !== undefined && !(timeoutMs >= 0 && timeoutMs < 2 ** 31)) throw invalid("timeoutMs: out of range");
    const request = toPlain(method.input, given);

    const cancel = new AbortController();
    setMaxListeners(0, cancel.signal);
    const abort = () => cancel.abort(signal?.reason);
    const expire = () => cancel.abort(new DOMException("", "TimeoutError"));
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
    const deadlineMs = timeoutMs === undefined ? undefined : Date.now() + timeoutMs;

    backend ??= openBackend(options);
    const work = backend.then((opened) => opened.call(method, request, { signal: cancel.signal, deadlineMs }));
    inFlight.add(work);
    try {
      return await untilAborted(
        work.finally(() => inFlight.delete(work)),
        cancel.signal,
      );
    } catch (cause) {
      throw PulsiftError.from(cause);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  const callsOf = (service: string) =>
    Object.fromEntries(
      describeService(service)
        .methods.filter(({ methodKind }) => methodKind === "unary")
        .map((method) => [method.localName, (given: unknown, how?: CallOptions) => call(method, given, how)]),
    );

  async function close() {
    isClosed = true;
    await Promise.allSettled(inFlight);
    await (await backend?.catch(() => undefined))?.close();
  }
  const services = Object.fromEntries(SERVICE_NAMES.map((name) => [name, callsOf(name)]));
  return { ...callsOf("pipeline"), ...services, close } as Client;
}

async function openBackend({ server, token, ca, threads, models }: ClientOptions): Promise<Backend> {
  if (server === undefined)
    return (await import("./in-process.ts")).runInProcess(threads ?? availableParallelism(), models);
  return (await import("../../services/runtime/grpc/channel.ts")).openChannel(server, { token, ca });
}
