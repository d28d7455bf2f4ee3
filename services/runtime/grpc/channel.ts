import { once } from "node:events";
import { Readable, type Writable } from "node:stream";
import type { DescMethod } from "@bufbuild/protobuf";
import { type CallOptions, Client, credentials, Metadata, type ServiceError } from "@grpc/grpc-js";
import pLimit from "p-limit";
import { invalid } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";
import { abortError, untilAborted } from "../abort.ts";
import { formatAddress, isLoopback, parseAddress } from "../address.ts";
import { SMALL_BYTES } from "../admission.ts";
import { decode, encode, encodeSegments, totalBytes } from "../codec/wire.ts";
import { type Credentials, credentialsOr } from "../credentials.ts";
import { serviceName } from "../descriptors.ts";
import { methodName } from "../hosting.ts";
import { observe, type TraceHeaders } from "../telemetry/observe.ts";
import { fromStatus } from "./status.ts";
import { CHANNEL_OPTIONS, piecesOf, TRANSFER } from "./transfer.ts";

const UNARY_BYTES = 4 << 20;

export interface RemoteOptions {
  signal?: AbortSignal;
  /** Since the Unix epoch. */
  deadlineMs?: number;
  /** The trace to continue. */
  headers?: TraceHeaders;
}

export interface Channel {
  /** Calls a unary method with a plain request, which is streamed if it is large. */
  call(method: DescMethod, request: unknown, options?: RemoteOptions): Promise<unknown>;
  close(): void;
}

/** A channel to HOST:PORT or tls://HOST:PORT. It connects on first use, and spreads calls over a name's addresses. */
export function openChannel(server: string, given?: Credentials): Channel {
  const { token, ca } = credentialsOr(given);
  const address = parseAddress(server.replace(/^tls:\/\//, ""));
  const isTls = server.startsWith("tls://");
  if (given?.ca !== undefined && !isTls) throw invalid(`ca: it is for TLS, so give the server as tls://${server}`);
  const security = isTls
    ? credentials.createSsl(ca === undefined ? null : Buffer.from(ca))
    : credentials.createInsecure();
  // A caller's burst waits here, so that it does not fill the server.
  const openLane = (callsAtOnce: number) => ({
    limit: pLimit(callsAtOnce),
    client: new Client(`dns:${formatAddress(address)}`, security, {
      ...CHANNEL_OPTIONS,
      "grpc.max_receive_message_length": LIMITS.streamBytes,
      "grpc.use_local_subchannel_pool": 1,
      "grpc.enable_http_proxy": isLoopback(address.host) ? 0 : 1,
      "grpc.service_config": JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }),
      "grpc.service_config_disable_resolution": 1,
      "grpc.max_reconnect_backoff_ms": 2000,
      "grpc.keepalive_time_ms": 60_000,
    }),
  });
  // Each has its own connection, so a small call is never behind a large beam's bytes.
  const [small, large] = [openLane(32), openLane(16)];

  return {
    async call(method, request, { signal, deadlineMs, headers } = {}) {
      const segments = encodeSegments(method.input, request);
      const bytes = totalBytes(segments);
      const { limit, client } = bytes <= SMALL_BYTES ? small : large;
      const name = methodName(method);
      const send = async (outgoing: TraceHeaders) => {
        if (signal?.aborted) throw abortError(signal);
        const metadata = Metadata.fromHttp2Headers(outgoing);
        if (token !== undefined) metadata.set("authorization", `Bearer ${token}`);
        const start = bytes <= UNARY_BYTES ? startUnary : startTransfer;
        const { cancel, response } = start(client, name, segments, metadata, { deadline: deadlineMs });
        const named = response.catch((error: ServiceError) => {
          throw fromStatus(error, `the ${serviceName(method.parent)} service at ${server}`);
        });
        return decode(method.output, (await untilAborted(named, signal).finally(cancel)).pop()!);
      };
      const operation = { name, kind: "client", transport: "grpc", headers } as const;
      return observe(operation, (outgoing) => untilAborted(limit(send, outgoing), signal));
    },
    close() {
      small.client.close();
      large.client.close();
    },
  };
}

type Start = (
  client: Client,
  name: string,
  segments: Uint8Array[],
  metadata: Metadata,
  options: CallOptions,
) => { cancel(): void; response: Promise<Uint8Array[]> };

const startUnary: Start = (client, name, segments, metadata, options) => {
  let cancel = () => {};
  const response = new Promise<Uint8Array[]>((resolve, reject) => {
    // An ended call lingers until V8's next full collection, and any bytes that it held would bring that on. So both
    // messages travel in lists, which are emptied.
    const write = (request: Uint8Array[]) => Buffer.concat(request.splice(0));
    const read = (bytes: Buffer) => [bytes];
    const call = client.makeUnaryRequest(`/${name}`, write, read, segments, metadata, options, (error, messages) => {
      cancel = () => {};
      error ? reject(error) : resolve(messages!);
    });
    cancel = () => call.cancel();
  });
  return { cancel: () => cancel(), response };
};

const startTransfer: Start = (client, method, segments, metadata, options) => {
  const write = (data: Uint8Array) => encode(TRANSFER.input, { method, data });
  const read = (bytes: Buffer) => decode(TRANSFER.output, bytes).data;
  const call = client.makeBidiStreamRequest(`/${methodName(TRANSFER)}`, write, read, metadata, options);
  const pieces: Uint8Array[] = [];
  Readable.from(piecesOf(segments), { highWaterMark: 1 }).pipe(call as Writable);
  call.on("data", (piece: Uint8Array) => pieces.push(piece)).on("error", () => {});
  const ended = Promise.all([once(call, "status"), once(call, "end")]);
  return { cancel: () => call.cancel(), response: ended.then(() => [Buffer.concat(pieces.splice(0))]) };
};
