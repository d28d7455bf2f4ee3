import { createHash, timingSafeEqual } from "node:crypto";
import type { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { DescMethod, DescService } from "@bufbuild/protobuf";
import type { Address } from "./address.ts";
import type { TraceHeaders } from "./telemetry/observe.ts";

/** A call as it comes off a transport. Its request is still bytes, since the event loop does no decoding. */
export interface Incoming {
  method: DescMethod;
  /** Of both request and response. "file" is a file of events, with its settings in `query`. */
  form: "binary" | "json" | "file";
  query?: Record<string, string>;
  /** The messages of a client-streaming method, and for any other the pieces of its one message. */
  parts: AsyncIterable<Uint8Array>;
  transport: "grpc" | "http";
  headers: TraceHeaders;
  cancel: AbortController;
  /** Since the Unix epoch. */
  deadlineMs?: number;
}

/** What a transport needs to serve the API. */
export interface Hosting {
  services: DescService[];
  answer(incoming: Incoming): Promise<Uint8Array>;
  /** If set, each call but a health check must bear it. */
  token?: string;
  /** In PEM form. */
  tls?: { cert: Buffer; key: Buffer };
}

export interface Listener {
  /** With the port that was chosen, if 0 was asked for. */
  address: Address;
  /** Fails health checks from now on. */
  markStopping(): void;
  /** Lets responses go out, then closes the connections. */
  close(): Promise<void>;
}

const SEND_MS = 60_000;

/** Counts a call as `open` until it emits `event`. */
export function trackUntil(open: Set<Promise<unknown>>, call: EventEmitter, event: string): void {
  const ended: Promise<unknown> = new Promise((resolve) => call.once(event, resolve)).then(() => open.delete(ended));
  open.add(ended);
}

/** Waits for the callers of the open calls to take their responses, but not for ever. */
export async function untilSent(open: Set<Promise<unknown>>): Promise<void> {
  await Promise.race([Promise.all(open), sleep(SEND_MS, null, { ref: false })]);
}

export const TOKEN_NEEDED = 'this server needs its token, as "authorization: Bearer TOKEN" (PULSIFT_TOKEN)';

/** Whether an authorization header bears the token, if there is one. */
export function isAuthorized({ token }: Hosting, header: string | undefined): boolean {
  if (token === undefined) return true;
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(token), digest(/^bearer +(.*)$/i.exec(header ?? "")?.[1] ?? ""));
}

/** "pulsift.v1.PipelineService/Sift". With a slash before it, it is the method's path in gRPC and HTTP. */
export function methodName({ parent, name }: DescMethod): string {
  return `${parent.typeName}/${name}`;
}
