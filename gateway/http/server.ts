import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Address } from "../../services/runtime/address.ts";
import { type Hosting, type Listener, trackUntil, untilSent } from "../../services/runtime/hosting.ts";
import { createRoutes } from "./routes.ts";

/** Serves `hosting` over HTTP. */
export async function listenHttp(hosting: Hosting, address: Address): Promise<Listener> {
  let isServing = true;
  const handle = getRequestListener(createRoutes(hosting, () => isServing).fetch);
  // A large upload may be held back for long. One that stalls is ended by the host.
  const options = { requestTimeout: 0, headersTimeout: 60_000, ...hosting.tls };
  const server = hosting.tls ? createTlsServer(options, handle) : createServer(options, handle);
  const open = new Set<Promise<unknown>>();
  server.on("request", (_, response) => trackUntil(open, response, "close"));
  await once(server.listen(address.port, address.host), "listening");
  return {
    address: { ...address, port: (server.address() as AddressInfo).port },
    markStopping() {
      isServing = false;
    },
    async close() {
      // First, since Node takes a connection for idle while its response is still going out.
      await untilSent(open);
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
