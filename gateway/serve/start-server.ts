import { PulsiftError } from "../../services/domain/error.ts";
import { type Address, formatAddress } from "../../services/runtime/address.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import { listenGrpc } from "../../services/runtime/grpc/server.ts";
import type { Hosting, Listener } from "../../services/runtime/hosting.ts";
import { listenHttp } from "../http/server.ts";
import { type HostSettings, startHost } from "./host.ts";

export interface ServerSettings extends HostSettings, Pick<Hosting, "token" | "tls"> {
  /** Those that callers find here, "pipeline" among them on a gateway. */
  services: string[];
  grpc?: Address;
  http?: Address;
}

export interface Server {
  /** HOST:PORT of each transport. */
  addresses: { grpc?: string; http?: string };
  /** Lets the calls in flight finish, then closes. */
  stop(): Promise<void>;
}

export async function startServer(settings: ServerSettings): Promise<Server> {
  const { services, token, tls } = settings;
  const host = await startHost(settings);
  const hosting: Hosting = { services: services.map(describeService), answer: host.answer, token, tls };
  const listeners: Listener[] = [];
  const addresses: Server["addresses"] = {};

  async function stop() {
    for (const listener of listeners) listener.markStopping();
    await host.drain();
    await Promise.all(listeners.map((listener) => listener.close()));
  }

  for (const [transport, listen] of [["grpc", listenGrpc] as const, ["http", listenHttp] as const]) {
    const address = settings[transport];
    if (!address) continue;
    const listener = await listen(hosting, address).catch(async (cause) => {
      await stop();
      const message = `cannot listen on ${formatAddress(address)}; see --${transport}. ${PulsiftError.from(cause).message}`;
      throw new PulsiftError("failed_precondition", message, { cause });
    });
    listeners.push(listener);
    addresses[transport] = formatAddress(listener.address);
  }
  return { addresses, stop };
}
