import { createHash } from "node:crypto";

const MOST_LETTERS = 180;

/** A beam's or a source's name as one part of a path or a URI. Names that had to change stay apart by a hash. */
export function safeName(name: string): string {
  const safe = name.replace(/[^\w.+-]|^\./g, "_").slice(0, MOST_LETTERS);
  return safe === name && name !== ""
    ? name
    : `${safe}~${createHash("sha256").update(name).digest("hex").slice(0, 10)}`;
}
