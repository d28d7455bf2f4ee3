import { readFileSync } from "node:fs";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import {
  connect,
  credsAuthenticator,
  type NatsConnection,
  type NodeConnectionOptions,
  nkeyAuthenticator,
} from "@nats-io/transport-node";
import { invalid, PulsiftError } from "../../domain/error.ts";
import { VERSION } from "../../domain/version.ts";
import type { NatsOptions } from "./nats-options.ts";

function parseUrl(text: string): URL {
  const whole = text.includes("://") ? text : `nats://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  // The text is not shown, since it may hold a password.
  if (!url?.hostname || !["nats:", "tls:"].includes(url.protocol)) {
    throw invalid("the broker's URL must be nats://HOST:PORT or tls://HOST:PORT. Give --nats, or set NATS_URL.");
  }
  return url;
}

/** An NKey's file may also hold its public key, or comments. */
function readSeed(file: string): Uint8Array {
  const seed = /\bS[UAO][A-Z2-7]{56}\b/.exec(readFileSync(file, "utf8"))?.[0];
  if (!seed) throw invalid(`${file}: there is no NKey seed in it`);
  return Buffer.from(seed);
}

/** The client does not tell Node which IP address it has dialled, and Node then expects a certificate for localhost. */
function checkBrokerIdentity(urls: URL[], name: string, certificate: PeerCertificate): Error | undefined {
  const hosts = name === "localhost" ? urls.map(({ hostname }) => hostname.replace(/^\[|\]$/g, "")) : [name];
  const faults = hosts.map((host) => checkServerIdentity(host, certificate));
  return faults.includes(undefined) ? undefined : faults[0];
}

function connectionOptions(given: NatsOptions): NodeConnectionOptions {
  const option = (name: keyof NatsOptions) => given[name] ?? (process.env[`NATS_${name.toUpperCase()}`] || undefined);
  const urls = (option("url") ?? "").split(",").map((text) => parseUrl(text.trim()));
  const login = urls.find(({ username }) => username !== "");
  const user = login ? decodeURIComponent(login.username) : option("user");
  const pass = login ? decodeURIComponent(login.password) : option("password");
  const [creds, nkey, caFile, certFile, keyFile] = (["creds", "nkey", "ca", "cert", "key"] as const).map(option);
  const needsTls = caFile || certFile || urls.some(({ protocol }) => protocol === "tls:");
  const tls = { caFile, certFile, keyFile, checkServerIdentity: checkBrokerIdentity.bind(null, urls) };
  return {
    servers: urls.map(({ host }) => host),
    ...(pass ? { user, pass } : { token: user ?? option("token") }),
    ...(creds && { authenticator: credsAuthenticator(readFileSync(creds)) }),
    ...(nkey && { authenticator: nkeyAuthenticator(readSeed(nkey)) }),
    ...(needsTls && { tls }),
  };
}

/** Connects, or says why not. Once connected, it reconnects for as long as it takes. */
export async function connectNats(given: NatsOptions): Promise<NatsConnection> {
  const options = connectionOptions(given);
  const lasting = { maxReconnectAttempts: -1, reconnectTimeWait: 250, pingInterval: 20_000, noAsyncTraces: true };
  return connect({ ...options, ...lasting, name: `pulsift ${VERSION}` }).catch((cause: Error) => {
    const isRefused = /authoriz|authentic/i.test(cause.message);
    const advice = isRefused ? "Put credentials in the URL, or set NATS_CREDS." : "Is `nats-server -js` running there?";
    const message = `cannot connect to the broker at ${options.servers}: ${cause.message}. ${advice}`;
    throw new PulsiftError(isRefused ? "unauthenticated" : "unavailable", message, { cause });
  });
}
