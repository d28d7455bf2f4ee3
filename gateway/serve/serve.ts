import { setLogger } from "@grpc/grpc-js";
import { PulsiftError } from "../../services/domain/error.ts";
import { VERSION } from "../../services/domain/version.ts";
import { isLoopback } from "../../services/runtime/address.ts";
import { createLog } from "../../services/runtime/telemetry/log.ts";
import { startTelemetry } from "../../services/runtime/telemetry/start.ts";
import { collectLessOften } from "../../services/runtime/tune-v8.ts";
import type { ServeFlags } from "../cli/commands/serve.ts";
import type { Workers } from "../streams/start-workers.ts";
import { readServerSettings } from "./settings.ts";
import { type Server, startServer } from "./start-server.ts";

const STOP_SIGNALS = ["SIGTERM", "SIGINT"] as const;

/** The `serve` command. It returns once a signal has stopped the server. */
export async function serve(named: string[], flags: ServeFlags, wrongUsage: (message: string) => never): Promise<void> {
  let settings: ReturnType<typeof readServerSettings>;
  try {
    settings = readServerSettings(named, flags);
  } catch (error) {
    if (error instanceof PulsiftError) wrongUsage(error.message);
    throw error;
  }

  const name = ["pulsift", ...named].join("-");
  const log = createLog(name, flags.logLevel);
  setLogger({ error: (...words: unknown[]) => log.error(words.join(" ")) });
  const stopSignal = nextStopSignal();
  const stopTelemetry = await startTelemetry(name);
  let [workers, server]: [Workers?, Server?] = [];
  try {
    // Before the server, so that a health check passes only once work is being taken.
    if (flags.nats !== undefined) {
      const { startWorkers } = await import("../streams/start-workers.ts");
      // A gateway offers every service to its callers, and works only for those that are named.
      const services = named.length > 0 ? named : settings.services;
      workers = await startWorkers({ url: flags.nats, services, threads: flags.threads, log });
    }
    if (settings.grpc || settings.http) server = await startServer({ ...settings, log });
    // A broker keeps its workers busy without a pause, and a server should stay small.
    collectLessOften(workers ? 7 : 3);
    const where = { ...server?.addresses, stages: workers?.stages };
    log.info({ ...where, services: settings.services, version: VERSION }, "listening");
    if (!settings.tls && [settings.grpc, settings.http].some((address) => address && !isLoopback(address.host))) {
      log.warn("without --tls-cert and --tls-key, the token crosses the network in the clear");
    }
    const signal = await Promise.race([stopSignal, ...(workers ? [workers.failure] : [])]);
    log.info({ signal }, "stopping once the calls in flight are done");
  } finally {
    await Promise.all([server?.stop(), workers?.stop()]).finally(stopTelemetry);
  }
}

/** Catches one signal. A second ends the process at once. */
function nextStopSignal(): Promise<string> {
  return new Promise((resolve) => {
    const caught = (signal: string) => {
      for (const name of STOP_SIGNALS) process.off(name, caught);
      resolve(signal);
    };
    for (const name of STOP_SIGNALS) process.on(name, caught);
  });
}
