import { useEffect, useState } from "preact/hooks";
import { cbor } from "../cbor.ts";
import { entriesOf } from "../entries.ts";
import type { Entry, Part, Review, Run } from "../run.ts";
import { ask } from "./ask.ts";

const KEPT_PARTS = 12;

/** Data lies in the page as blocks of base64, which cost nothing until they are read. */
function embedded<Value>(id: string): Value | undefined {
  const text = document.getElementById(id)?.textContent;
  if (!text) return undefined;
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return cbor.decode(bytes);
}

export const run = embedded<Run>("run")!;
/** Undefined in a report. */
export const review = embedded<Review>("review");

export interface LoadedPart {
  /** Undefined where a report had no room for it. */
  part?: Part;
  /** All of its candidates that the page can reach. */
  entries: readonly Entry[];
  failure?: string;
}

async function loadPart(index: number): Promise<LoadedPart> {
  if (!review) return { part: embedded(`part-${index}`), entries: run.best.filter(({ part }) => part === index) };
  const response = await ask(`parts/${index}?stamp=${review.stamp}`);
  const part: Part = cbor.decode(new Uint8Array(await response.arrayBuffer()));
  return { part, entries: entriesOf(part, index) };
}

const parts = new Map<number, Promise<LoadedPart>>();

function keptPart(index: number): Promise<LoadedPart> {
  const part =
    parts.get(index) ??
    loadPart(index).catch((error: Error) => {
      parts.delete(index);
      return { entries: [], failure: error.message };
    });
  parts.delete(index);
  parts.set(index, part);
  if (parts.size > KEPT_PARTS) parts.delete(parts.keys().next().value!);
  return part;
}

/** A part, once it has loaded. One that failed is asked for again when `attempt` changes. */
export function usePart(index: number | undefined, attempt?: unknown): LoadedPart | undefined {
  const [loaded, setLoaded] = useState<{ index: number; value: LoadedPart }>();
  useEffect(() => {
    let wanted = true;
    if (index !== undefined) void keptPart(index).then((value) => wanted && setLoaded({ index, value }));
    return () => {
      wanted = false;
    };
  }, [index, attempt]);
  return loaded?.index === index ? loaded?.value : undefined;
}
