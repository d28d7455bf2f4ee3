import { createHash } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";

const LONGEST_TOKEN = 600;

/** An id that stands for all of `parts`. */
export function digestOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 32);
}

/** A name as one token of a subject: each byte but letters, digits, "-" and "_" is written as %XX. */
export function toToken(name: string): string {
  const hex = (text: string) => Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");
  const token = name.replace(/[^\w-]+/g, hex) || "%";
  // A server closes the connection of a client whose subject overruns its control line.
  return token.length > LONGEST_TOKEN ? `${token.slice(0, LONGEST_TOKEN - 33)}~${digestOf(name)}` : token;
}

export function fromToken(token: string): string {
  return token === "%" ? "" : percentDecode(token);
}

/** pulsift.KIND.NAME.NAME */
export function subjectOf(kind: string, ...names: string[]): string {
  return ["pulsift", kind, ...names.map(toToken)].join(".");
}

/** The token after "pulsift", which says which stream holds the subject. */
export function kindOf(subject: string): string {
  return subject.split(".")[1] ?? "";
}
