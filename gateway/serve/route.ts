import { setMaxListeners } from "node:events";
import type { DescMethod } from "@bufbuild/protobuf";
import { PulsiftError } from "../../services/domain/error.ts";
import { serviceName } from "../../services/runtime/descriptors.ts";
import type { RemoteOptions } from "../../services/runtime/grpc/channel.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { loadNamedModels } from "../pipeline/named-models.ts";
import { ORCHESTRATIONS, type PipelineMethod } from "../pipeline/orchestrations.ts";
import type { Remote } from "../pipeline/remote.ts";
import { type Call, callDirectly, type ServiceName } from "../pipeline/services.ts";

const CANCEL_POLL_MS = 20;

/** Where a server finds what its calls need. */
export interface Routes {
  /** Of the services that run elsewhere. */
  addresses: Partial<Record<ServiceName, string>>;
  /** Those that run neither elsewhere nor here. */
  absent: ServiceName[];
  token?: string;
  /** The folder of named models. */
  models?: string;
}

const remotes = new Map<string, Promise<Remote>>();

/** Carries out a decoded call on this thread, calling on to the services that run elsewhere. */
export async function route(
  method: DescMethod,
  request: unknown,
  { addresses, absent, token, models }: Routes,
  onward: Omit<RemoteOptions, "signal">,
  context: CallContext,
): Promise<unknown> {
  if (models !== undefined || addresses.classification === undefined) {
    await loadNamedModels(method.input, request, models);
  }

  const cancel = new AbortController();
  setMaxListeners(0, cancel.signal);
  let poll: NodeJS.Timeout | undefined;
  const passOnCancellation = () => {
    try {
      context.checkpoint();
    } catch (reason) {
      cancel.abort(reason);
    }
  };
  const call: Call = async (service, name, input) => {
    if (absent.includes(service)) {
      throw new PulsiftError("unavailable", `the gateway has no address for the ${service} service. See --service.`);
    }
    const address = addresses[service];
    if (address === undefined) return callDirectly(context)(service, name, input);
    poll ??= setInterval(passOnCancellation, CANCEL_POLL_MS);
    if (!remotes.has(address)) {
      remotes.set(
        address,
        import("../pipeline/remote.ts").then(({ connect }) => connect(address, { token })),
      );
    }
    return (await remotes.get(address)!).call(service, name, input, { ...onward, signal: cancel.signal });
  };

  try {
    const service = serviceName(method.parent);
    if (service !== "pipeline") return await call(service as ServiceName, method.localName as never, request as never);
    return await (await ORCHESTRATIONS[method.localName as PipelineMethod]())(request as never, call);
  } catch (error) {
    // One failed call of many ends the others.
    cancel.abort();
    throw error;
  } finally {
    clearInterval(poll);
  }
}
