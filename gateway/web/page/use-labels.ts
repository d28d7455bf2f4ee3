import { useEffect, useRef, useState } from "preact/hooks";
import type { LabelChange, LabelPairs } from "../label-names.ts";
import type { Entry } from "../run.ts";
import { ask } from "./ask.ts";
import { review, run } from "./run-data.ts";

export interface Labels {
  /** Only what the server has said is on disk. */
  of(entry: Entry): string | undefined;
  /** Undefined until the server has answered, and in a report. */
  count: number | undefined;
  status: { text: string; failed?: boolean };
  /** Resolves to whether the label reached the disk. */
  give(entry: Entry, label: string): Promise<boolean>;
  /** Takes back this tab's last label, and resolves to its candidate. */
  undo(): Promise<Entry | undefined>;
}

const labelIn = (saved: ReadonlyMap<string, string> | undefined, { id }: Entry) => saved?.get(id.trim());

export function useLabels(): Labels {
  const [saved, setSaved] = useState<ReadonlyMap<string, string>>();
  const [status, setStatus] = useState<Labels["status"]>({ text: "" });
  const { current: tab } = useRef({
    // One request at a time, so that labels reach the disk in the order of the keys.
    queue: Promise.resolve() as Promise<unknown>,
    waiting: 0,
    saved: new Map<string, string>(),
    history: [] as { entry: Entry; before: string }[],
  });

  function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = tab.queue.then(job);
    tab.queue = result;
    return result;
  }

  async function exchange(init?: RequestInit): Promise<void> {
    tab.saved = new Map((await (await ask("labels", init)).json()) as LabelPairs);
    setSaved(tab.saved);
  }

  async function store({ id, part, timeS, dm }: Entry, label: string): Promise<boolean> {
    const change: LabelChange = { id, beam: run.kind === "pulses" ? run.parts[part]!.name : "", timeS, dm, label };
    try {
      await exchange({ method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(change) });
      setStatus({ text: label ? `Saved ${id} as ${label}.` : `Removed the label of ${id}.` });
      return true;
    } catch (error) {
      setStatus({ text: `Not saved: ${id}. ${(error as Error).message}`, failed: true });
      return false;
    }
  }

  useEffect(() => {
    if (!review) return;
    // Another tab may have labelled in the meantime.
    const refresh = () => inTurn(() => exchange().catch(({ message }) => setStatus({ text: message, failed: true })));
    const warn = (event: Event) => tab.waiting > 0 && event.preventDefault();
    void refresh();
    addEventListener("focus", refresh);
    addEventListener("beforeunload", warn);
    return () => {
      removeEventListener("focus", refresh);
      removeEventListener("beforeunload", warn);
    };
  }, []);

  return {
    of: (entry) => labelIn(saved, entry),
    count: saved?.size,
    status,
    give(entry, label) {
      tab.waiting++;
      setStatus({ text: "Saving…" });
      return inTurn(async () => {
        const before = labelIn(tab.saved, entry) ?? "";
        const isStored = await store(entry, label);
        if (isStored) tab.history.push({ entry, before });
        tab.waiting--;
        return isStored;
      });
    },
    undo: () =>
      inTurn(async () => {
        const last = tab.history.at(-1);
        if (!last) setStatus({ text: "Nothing to undo." });
        else if (await store(last.entry, last.before)) tab.history.pop();
        return last?.entry;
      }),
  };
}
