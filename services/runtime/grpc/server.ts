import { Readable, type Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { type DescMethod, toBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import * as grpc from "@grpc/grpc-js";
import { ReflectionService } from "@grpc/reflection";
import { HealthImplementation } from "grpc-health-check";
import { invalid, PulsiftError } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";
import { type Address, formatAddress } from "../address.ts";
import { decode, encode } from "../codec/wire.ts";
import { apiDescriptors, readDescriptors } from "../descriptors.ts";
import {
  type Hosting,
  isAuthorized,
  type Listener,
  methodName,
  TOKEN_NEEDED,
  trackUntil,
  untilSent,
} from "../hosting.ts";
import { toStatus } from "./status.ts";
import { asBuffer, CHANNEL_OPTIONS, piecesOf, TRANSFER } from "./transfer.ts";

type Stream = grpc.ServerDuplexStream<Uint8Array, Uint8Array>;
type Messages = AsyncIterableIterator<Uint8Array>;

const LINGER_MS = 2000;

/** Serves `hosting` over gRPC, with the standard health and reflection services. */
export async function listenGrpc(hosting: Hosting, address: Address): Promise<Listener> {
  const server = new grpc.Server({
    ...CHANNEL_OPTIONS,
    "grpc.max_receive_message_length": LIMITS.messageBytes,
    interceptors: hosting.token === undefined ? [] : [requireToken(hosting)],
  });
  const methods = hosting.services.flatMap((service) => service.methods);
  const open = new Set<Promise<unknown>>();
  // On the wire every call is a stream. Taken as one, it can be refused or held back before its request is read.
  for (const method of [...methods, TRANSFER]) {
    const handle = (stream: Stream) => {
      // grpc-js says "cancelled" at the end of every call, once its status has gone out.
      trackUntil(open, stream, "cancelled");
      respond(hosting, methods, method, stream).catch((error) => stream.emit("error", toStatus(error)));
    };
    server.register(`/${methodName(method)}`, handle, asBuffer, asBuffer, "bidi");
  }

  const names = [...hosting.services, TRANSFER.parent].map(({ typeName }) => typeName);
  const health = new HealthImplementation(Object.fromEntries(["", ...names].map((name) => [name, "SERVING"])));
  health.addToServer(server);
  const fileDescriptorProtos = [...apiDescriptors().files, ...readDescriptors("health").files].map(({ proto }) =>
    toBinary(FileDescriptorProtoSchema, proto),
  );
  const services = [...names, "grpc.health.v1.Health"];
  new ReflectionService({ all: { fileDescriptorProtos } } as never, { services }).addToServer(server);

  const { tls } = hosting;
  const security = tls
    ? grpc.ServerCredentials.createSsl(null, [{ cert_chain: tls.cert, private_key: tls.key }])
    : grpc.ServerCredentials.createInsecure();
  const port = await promisify(server.bindAsync).call(server, formatAddress(address), security);
  return {
    address: { ...address, port },
    markStopping() {
      for (const name of ["", ...names]) health.setStatus(name, "NOT_SERVING");
    },
    async close() {
      const closed = promisify(server.tryShutdown).call(server);
      await untilSent(open);
      // A health watcher never hangs up by itself.
      await Promise.race([closed, sleep(LINGER_MS, null, { ref: false })]);
      server.forceShutdown();
    },
  };
}

async function respond(hosting: Hosting, methods: DescMethod[], called: DescMethod, stream: Stream): Promise<void> {
  const deadline = Number(stream.getDeadline());
  const cancel = new AbortController();
  // grpc-js reports a deadline as a cancellation, and its timer may fire a little early.
  const reason = () => (Date.now() + 5 >= deadline ? new DOMException("", "TimeoutError") : null);
  stream.once("cancelled", () => stream.writableEnded || cancel.abort(reason()));
  const messages: Messages = stream.iterator({ destroyOnReturn: false });
  const { method, parts } =
    called === TRANSFER
      ? await openTransfer(methods, messages)
      : { method: called, parts: called.methodKind === "unary" ? exactlyOne(messages) : messages };

  const texts = Object.entries(stream.metadata.getMap()).filter(([, value]) => typeof value === "string");
  const headers = Object.fromEntries(texts) as Record<string, string>;
  const deadlineMs = Number.isFinite(deadline) ? deadline : undefined;
  const response = await hosting.answer({
    method,
    form: "binary",
    parts,
    transport: "grpc",
    headers,
    cancel,
    deadlineMs,
  });
  if (called === TRANSFER) {
    Readable.from(transferMessages(response), { highWaterMark: 1 }).pipe(stream as Writable);
  } else {
    stream.write(response);
    stream.end();
  }
}

async function* exactlyOne(messages: Messages): Messages {
  let count = 0;
  for await (const message of messages)
    if (++count === 1) yield message;
    else break;
  if (count !== 1) throw invalid("this method takes exactly one message");
}

async function openTransfer(methods: DescMethod[], messages: Messages) {
  const read = (message: Uint8Array) => decode(TRANSFER.input, message, { refuseUnknown: true });
  const first = read((await messages.next()).value ?? new Uint8Array(0));
  const method = methods.find((known) => known.methodKind === "unary" && methodName(known) === first.method);
  if (!method) throw new PulsiftError("not_found", `method: "${first.method}" is no unary method of this server`);
  async function* parts(): Messages {
    yield first.data;
    for await (const message of messages) yield read(message).data;
  }
  return { method, parts: parts() };
}

function* transferMessages(response: Uint8Array): Generator<Uint8Array> {
  for (const data of piecesOf([response])) yield encode(TRANSFER.output, { data });
}

function requireToken(hosting: Hosting): grpc.ServerInterceptor {
  const refusal = toStatus(new PulsiftError("unauthenticated", TOKEN_NEEDED));
  return ({ path }, call) =>
    new grpc.ServerInterceptingCall(call, {
      start: (start) =>
        start({
          onReceiveMetadata(metadata, next) {
            const isOpen = path.startsWith("/grpc.health.v1.Health/");
            if (isOpen || isAuthorized(hosting, metadata.get("authorization")[0]?.toString())) next(metadata);
            else call.sendStatus(refusal);
          },
        }),
    });
}
