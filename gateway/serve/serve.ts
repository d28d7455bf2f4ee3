import { setLogger } from "@grpc/grpc-js";
import { PulsiftError } from "../../services/domain/error.ts";
import { VERSION } from "../../services/domain/version.ts";
import { isLoopback } from "../../services/runtime/address.ts";
import { createLog } from "../../services/runtime/telemetry/log.ts";
import { startTelemetry } from "../../services/runtime/telemetry/start.ts";
import type { ServeFlags } from "../cli/commands/serve.ts";
import { readServerSettings } from "./settings.ts";
import { startServer } from "./start-server.ts";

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
  try {
    const server = await startServer({ ...settings, log });
    log.info({ ...server.addresses, services: settings.services, version: VERSION }, "listening");
    if (!settings.tls && [settings.grpc, settings.http].some((address) => address && !isLoopback(address.host))) {
      log.warn("without --tls-cert and --tls-key, the token crosses the network in the clear");
    }
    log.info({ signal: await stopSignal }, "stopping once the calls in flight are done");
    await server.stop();
  } finally {
    await stopTelemetry();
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
