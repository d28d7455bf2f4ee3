import type { DescMethod } from "@bufbuild/protobuf";
import { decodeJson, toJsonValue } from "../../services/runtime/codec/json.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { decode, encode } from "../../services/runtime/codec/wire.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import type { Incoming } from "../../services/runtime/hosting.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { joinParts } from "../pipeline/join-parts.ts";
import type { Pipeline } from "../pipeline/orchestrations.ts";
import { type Routes, route } from "./route.ts";

/** An incoming call as it crosses to a thread. */
export interface Question extends Pick<Incoming, "form" | "query" | "headers" | "deadlineMs"> {
  service: string;
  method: string;
  parts: Uint8Array[];
  routes: Routes;
}

const { sift, siftStream } = (describeService("pipeline") as Pipeline).method;

/** All of a served call's work, from the request's bytes to the response's. */
export async function answer(question: Question, context: CallContext): Promise<Uint8Array> {
  const { form, parts, routes, headers, deadlineMs } = question;
  const method: DescMethod = describeService(question.service).method[question.method]!;
  const run = (called: DescMethod, request: unknown) =>
    route(called, request, routes, { headers, deadlineMs }, context);
  // The parts are taken out of the question, so that their memory is freed once they are decoded.
  const body = () => (parts.length === 1 ? parts.pop()! : Buffer.concat(parts.splice(0)));

  if (form === "file") {
    const { siftUpload } = await import("../http/sift-upload.ts");
    return siftUpload(body(), question.query ?? {}, (request) => run(sift, request) as never, context);
  }
  if (method === siftStream) {
    const request = context.timed("decode", () => {
      const requests = parts.splice(0).map((part) => decode(siftStream.input, part, { refuseUnknown: true }).part);
      return joinParts(requests, toPlain(sift.input, {}));
    });
    return encode(method.output, { result: await run(sift, request) });
  }

  const request = context.timed("decode", () =>
    form === "json" ? decodeJson(method.input, body()) : decode(method.input, body(), { refuseUnknown: true }),
  );
  const response = await run(method, request);
  return context.timed("encode", () =>
    form === "json"
      ? Buffer.from(JSON.stringify(toJsonValue(method.output, response)))
      : encode(method.output, response as never),
  );
}
