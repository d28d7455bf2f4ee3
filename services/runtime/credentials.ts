import { readFileSync } from "node:fs";
import { invalid } from "../domain/error.ts";

export interface Credentials {
  token?: string;
  /** Certificates to trust in place of the system's, in PEM form. */
  ca?: Uint8Array | string;
}

/** Fills in what is not given from PULSIFT_TOKEN and from the file that PULSIFT_TLS_CA names. */
export function credentialsOr(given: Credentials = {}): Credentials {
  const { PULSIFT_TOKEN, PULSIFT_TLS_CA } = process.env;
  const token = given.token?.trim() ?? (PULSIFT_TOKEN?.trim() || undefined);
  if (token !== undefined && !/^[!-~]+$/.test(token)) throw invalid("the token must be one word of printable ASCII");
  return { token, ca: given.ca ?? (PULSIFT_TLS_CA ? readFileSync(PULSIFT_TLS_CA) : undefined) };
}
