import type { Credentials } from "../../services/runtime/credentials.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import { openChannel, type RemoteOptions } from "../../services/runtime/grpc/channel.ts";
import type { RequestOf, ResponseOf } from "../../services/runtime/service.ts";
import type { Pipeline, PipelineMethod } from "./orchestrations.ts";
import type { Call } from "./services.ts";

/** A server's services. */
export interface Remote {
  call: Call;
  /** Has the server run a whole chain of calls. */
  pipeline<M extends PipelineMethod>(
    method: M,
    request: RequestOf<Pipeline, M>,
    options?: RemoteOptions,
  ): Promise<ResponseOf<Pipeline, M>>;
  close(): void;
}

/** Connects to HOST:PORT or tls://HOST:PORT. */
export function connect(server: string, credentials?: Credentials): Remote {
  const channel = openChannel(server, credentials);
  const call = (service: string, method: string, request: unknown, options?: RemoteOptions) =>
    channel.call(describeService(service).method[method]!, request, options) as never;
  return {
    call,
    pipeline: (method, request, options) => call("pipeline", method, request, options),
    close: channel.close,
  };
}
