import type { ClassificationService } from "../../proto/generated/pulsift/v1/classification_pb.ts";
import type { ClusteringService } from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import type { FeaturesService } from "../../proto/generated/pulsift/v1/features_pb.ts";
import type { IdentificationService } from "../../proto/generated/pulsift/v1/identification_pb.ts";
import type { SimulationService } from "../../proto/generated/pulsift/v1/simulation_pb.ts";
import type { SourcesService } from "../../proto/generated/pulsift/v1/sources_pb.ts";
import type { RunOptions } from "../../services/runtime/pool.ts";
import type { CallContext, Method, RequestOf, ResponseOf, Service } from "../../services/runtime/service.ts";
import { countItems } from "./count-items.ts";

/** The proto service behind each name. */
export interface Api {
  identification: typeof IdentificationService;
  simulation: typeof SimulationService;
  features: typeof FeaturesService;
  classification: typeof ClassificationService;
  sources: typeof SourcesService;
  clustering: typeof ClusteringService;
}

export type ServiceName = keyof Api;

/** Calls a service, wherever it runs. Code that spans services takes one, and so works over any transport. */
export type Call = <S extends ServiceName, M extends Method<Api[S]>>(
  service: S,
  method: M,
  request: RequestOf<Api[S], M>,
  options?: RunOptions,
) => Promise<ResponseOf<Api[S], M>>;

const SERVICES: { [S in ServiceName]: () => Promise<Service<Api[S]>> } = {
  identification: async () => (await import("../../services/identification/service.ts")).identification,
  simulation: async () => (await import("../../services/simulation/service.ts")).simulation,
  features: async () => (await import("../../services/features/service.ts")).features,
  classification: async () => (await import("../../services/classification/service.ts")).classification,
  sources: async () => (await import("../../services/sources/service.ts")).sources,
  clustering: async () => (await import("../../services/clustering/service.ts")).clustering,
};

export const SERVICE_NAMES = Object.keys(SERVICES) as ServiceName[];

export interface ServiceCall {
  service: ServiceName;
  method: string;
  request: unknown;
}

/** Makes one call on this thread. */
export async function callService({ service, method, request }: ServiceCall, context: CallContext): Promise<unknown> {
  const methods = (await SERVICES[service]()) as Record<string, (request: unknown, context: CallContext) => unknown>;
  return context.timed(`${service}.${method}`, (counts) => {
    const count = (response: unknown) => {
      Object.assign(counts, countItems(request), countItems(response));
      return response;
    };
    const response = methods[method]!(request, context);
    return response instanceof Promise ? response.then(count) : count(response);
  });
}

/** Calls services on this thread, with no copy of the request. */
export function callDirectly(context: CallContext): Call {
  return (service, method, request) => callService({ service, method, request }, context) as never;
}
