import { Client, credentials, Metadata } from "@grpc/grpc-js";
import { service as health } from "grpc-health-check";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { decode, encode } from "../../services/runtime/codec/wire.ts";
import { describeService } from "../../services/runtime/descriptors.ts";

const same = (bytes) => bytes;

/** A bare gRPC client, which sends what the library would not. */
export function bareClient(address) {
  const client = new Client(address, credentials.createInsecure(), { "grpc.use_local_subchannel_pool": 1 });
  const unary = (path, request, write = same, read = same) =>
    new Promise((resolve, reject) =>
      client.makeUnaryRequest(path, write, read, request, (error, reply) => (error ? reject(error) : resolve(reply))),
    );
  const { path, requestSerialize, responseDeserialize } = health.Check;
  return {
    unary,
    health: async (service = "") => (await unary(path, { service }, requestSerialize, responseDeserialize)).status,
    /** Opens a SiftStream call: `write` parts, then await `end()`. */
    siftStream() {
      const { input, output } = describeService("pipeline").method.siftStream;
      let call = null;
      const result = new Promise((resolve, reject) => {
        const done = (error, reply) => (error ? reject(error) : resolve(decode(output, reply).result));
        call = client.makeClientStreamRequest(
          "/pulsift.v1.PipelineService/SiftStream",
          same,
          same,
          new Metadata(),
          done,
        );
      });
      result.catch(() => {});
      return {
        write: (part) => new Promise((sent) => call.write(encode(input, toPlain(input, { part })), sent)),
        end: () => call.end() && result,
      };
    },
    close: () => client.close(),
  };
}
