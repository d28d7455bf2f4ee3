import type { DescMethod } from "@bufbuild/protobuf";
import { SMALL_BYTES } from "../../services/runtime/admission.ts";
import { roughBytes } from "../../services/runtime/codec/columns.ts";
import { serviceName } from "../../services/runtime/descriptors.ts";
import { methodName } from "../../services/runtime/hosting.ts";
import { observe } from "../../services/runtime/telemetry/observe.ts";
import { callOnPool, createLocalPool } from "../pipeline/local-pool.ts";
import { loadNamedModels } from "../pipeline/named-models.ts";
import { ORCHESTRATIONS, type PipelineMethod } from "../pipeline/orchestrations.ts";
import { isQuickWhenSmall } from "../pipeline/quick-calls.ts";
import type { Call, ServiceName } from "../pipeline/services.ts";
import type { Backend } from "./client.ts";

// About 90,000 events, which take less time than a thread takes to start.
const LONE_BYTES = 2 << 20;

/** Runs calls in this process: small ones on the caller's thread, and the rest on a pool. */
export function runInProcess(threads: number, models?: string): Backend {
  const [here, pool] = [createLocalPool(0), createLocalPool(threads)];
  let running = 0;

  async function run(method: DescMethod, request: unknown, signal?: AbortSignal): Promise<unknown> {
    const isSmall = isQuickWhenSmall(method) && roughBytes(request) <= (running > 1 ? SMALL_BYTES : LONE_BYTES);
    const chosen = isSmall ? here : pool;
    await loadNamedModels(method.input, request, models);
    const call: Call = (service, name, input) => callOnPool(chosen)(service, name, input, { signal });

    const service = serviceName(method.parent);
    if (service !== "pipeline") return call(service as ServiceName, method.localName as never, request as never);
    // One task for all stages, so that the events cross to a thread once and do not come back.
    if (method.localName === "sift") return chosen.run("siftBeam", request as never, { signal });
    return (await ORCHESTRATIONS[method.localName as PipelineMethod]())(request as never, call);
  }

  return {
    call(method, request, { signal }) {
      running++;
      const operation = { name: methodName(method), kind: "internal", transport: "local" } as const;
      return observe(operation, () => run(method, request, signal)).finally(() => running--);
    },
    close: pool.close,
  };
}
