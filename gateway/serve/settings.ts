import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { invalid } from "../../services/domain/error.ts";
import { isLoopback, parseAddress } from "../../services/runtime/address.ts";
import { credentialsOr } from "../../services/runtime/credentials.ts";
import type { ServeFlags } from "../cli/commands/serve.ts";
import { SERVICE_NAMES, type ServiceName } from "../pipeline/services.ts";
import type { Routes } from "./route.ts";
import type { ServerSettings } from "./start-server.ts";

const DEFAULT_GRPC = "127.0.0.1:50051";
const DEFAULT_HTTP = "127.0.0.1:8080";

/** What `serve`'s arguments and the environment ask for. Wrong usage is an `invalid_argument`. */
export function readServerSettings(named: string[], flags: ServeFlags): Omit<ServerSettings, "log"> {
  for (const name of named) if (name !== "gateway") asService(name);
  const isGateway = named.length === 0 || named.includes("gateway");
  const addresses = isGateway ? readAddresses(named, flags.service) : {};
  if (named.length > 0 && isGateway && named.length + Object.keys(addresses).length === 1) {
    throw invalid("a gateway alone has no service to call. Give each as --service NAME=HOST:PORT.");
  }

  // Any number of a broker's workers may share a machine, so they take no port unasked.
  const hasDefaults = flags.nats === undefined;
  const grpcFlag = flags.grpc ?? (hasDefaults ? DEFAULT_GRPC : undefined);
  const grpc = grpcFlag === undefined ? undefined : parseAddress(grpcFlag);
  const httpFlag = flags.http ?? (isGateway && hasDefaults ? DEFAULT_HTTP : "off");
  const http = httpFlag === "off" ? undefined : parseAddress(httpFlag);
  const { token } = credentialsOr({ token: flags.tokenFile && readFileSync(flags.tokenFile, "utf8") });
  const exposed = [grpc, http].find((address) => address && !isLoopback(address.host));
  if (exposed && token === undefined) {
    throw invalid(`${exposed.host} is beyond loopback, so a token is needed. Set PULSIFT_TOKEN or give --token-file.`);
  }

  const { tlsCert, tlsKey, threads, maxCalls } = flags;
  if (!tlsCert !== !tlsKey) throw invalid("--tls-cert and --tls-key go together");
  const tls = tlsCert && tlsKey ? { cert: readFileSync(tlsCert), key: readFileSync(tlsKey) } : undefined;
  const models = flags.models && resolve(flags.models);
  if (models) readdirSync(models);

  const absent = SERVICE_NAMES.filter((name) => named.length > 0 && !named.includes(name) && !addresses[name]);
  const services = isGateway ? ["pipeline", ...SERVICE_NAMES] : [...new Set(named)];
  return { services, grpc, http, token, tls, threads, maxCalls, routes: { addresses, absent, token, models } };
}

function asService(name: string): ServiceName {
  const known = SERVICE_NAMES.find((service) => service === name);
  if (!known) throw invalid(`no service "${name}". There are: gateway, ${SERVICE_NAMES.join(", ")}.`);
  return known;
}

function readAddresses(named: string[], entries: string[]): Routes["addresses"] {
  const addresses: Routes["addresses"] = {};
  for (const name of SERVICE_NAMES) {
    const address = process.env[`PULSIFT_${name.toUpperCase()}_ADDRESS`];
    if (address && !named.includes(name)) addresses[name] = address;
  }
  for (const entry of entries) {
    const [name, address] = entry.split("=");
    if (!name || !address) throw invalid(`--service ${entry}: give NAME=HOST:PORT`);
    addresses[asService(name)] = address;
  }
  for (const address of Object.values(addresses)) parseAddress(address.replace(/^tls:\/\//, ""));
  return addresses;
}
