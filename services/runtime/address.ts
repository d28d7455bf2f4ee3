import { BlockList, isIP } from "node:net";
import { invalid } from "../domain/error.ts";

export interface Address {
  /** A name or an IP address, without brackets. */
  host: string;
  port: number;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

/** Reads HOST:PORT or [IPV6]:PORT. A bare PORT or :PORT is on loopback. */
export function parseAddress(text: string): Address {
  const [, name, ipv6, port] = /^(?:(?:([\w.-]+)|\[([\da-f:.]+)\])?:)?(\d{1,5})$/i.exec(text.trim()) ?? [];
  if (port === undefined || Number(port) > 65535) throw invalid(`"${text}" is no address. Give HOST:PORT.`);
  return { host: name ?? ipv6 ?? "127.0.0.1", port: Number(port) };
}

export function formatAddress({ host, port }: Address): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

export function isLoopback(host: string): boolean {
  const family = isIP(host);
  return family === 0 ? host.toLowerCase() === "localhost" : LOOPBACK.check(host, family === 4 ? "ipv4" : "ipv6");
}
