import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { PulsiftError } from "../../services/domain/error.ts";
import { storedLabels } from "./label-store.ts";
import { reviewRoutes } from "./review-routes.ts";

// A fixed port lets an open page carry on when the server is started again.
const USUAL_PORT = 8642;

export interface ReviewFlags {
  port?: number;
  leastCertain?: boolean;
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, "127.0.0.1"), "listening").catch((cause: Error) => {
    throw new PulsiftError("unavailable", `cannot listen on port ${port}; see --port. ${cause.message}`, { cause });
  });
}

/** Serves a folder's review page on loopback. It needs no orderly end: each label is on disk when it is answered. */
export async function serveReview(folder: string, { port, leastCertain = false }: ReviewFlags): Promise<void> {
  const server = createServer(getRequestListener(reviewRoutes(folder, leastCertain).fetch));
  const { length } = await storedLabels(folder);
  await (port === undefined ? listen(server, USUAL_PORT).catch(() => listen(server, 0)) : listen(server, port));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  process.stderr.write(`Open ${address} to review ${folder} (labels so far: ${length}). Ctrl-C ends it.\n`);
}
