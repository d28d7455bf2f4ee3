import { callOnPool, createLocalPool } from "../../pipeline/local-pool.ts";
import type { Call } from "../../pipeline/services.ts";

// A thread takes about as long to start and warm up as this many rows take in the ranked method.
const ROWS_PER_THREAD = 30_000;
const PAPER_COST = 4;

/** Where the clustering service is called. */
export interface Caller {
  call: Call;
  /** The most calls to have in flight. */
  lanes: number;
  close(): void | Promise<void>;
}

export interface CallerFlags {
  method?: string;
  server?: string;
  nats?: string;
  survey?: string;
  threads: number;
}

/** Opens the way to the service that the flags ask for, to rank about `rows` rows. */
export async function openCaller(
  { method, server, nats, survey, threads }: CallerFlags,
  rows: number,
): Promise<Caller> {
  const lanes = 2 * threads;
  if (server !== undefined) return { ...(await import("../../pipeline/remote.ts")).connect(server), lanes };
  const workers = Math.min(threads, Math.floor((rows * (method === "ranked" ? 1 : PAPER_COST)) / ROWS_PER_THREAD));
  const here = callOnPool(createLocalPool(0));
  if (nats !== undefined) return (await import("./broker-caller.ts")).openBrokerCaller(nats, here, survey);
  if (workers < 2) return { call: here, lanes: 1, close() {} };
  const pool = createLocalPool(workers);
  const there = callOnPool(pool);
  // Whole tables stay on this thread: copying them to another would cost more than the step that takes them.
  const call: Call = (service, name, request) => (name === "clusterBlock" ? there : here)(service, name, request);
  return { call, lanes, close: pool.close };
}
