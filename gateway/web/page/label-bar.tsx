import { useRef } from "preact/hooks";
import { LABEL_KEYS } from "../label-names.ts";
import type { Entry } from "../run.ts";
import { counted } from "./format.ts";
import { useKeys } from "./use-keys.ts";
import type { Labels } from "./use-labels.ts";

interface Props {
  entry: Entry;
  labels: Labels;
  move(step: number): void;
  select(entry: Entry): void;
}

export function LabelBar({ entry, labels, move, select }: Props) {
  const failures = useRef(0);

  // The page moves on at once, so that each key acts on what is shown, and returns to the first label that failed.
  async function give(label: string): Promise<void> {
    const failedBefore = failures.current;
    if (label) move(1);
    if (!(await labels.give(entry, label)) && failures.current++ === failedBefore) select(entry);
  }

  async function undo(): Promise<void> {
    const undone = await labels.undo();
    if (undone) select(undone);
  }

  const actions = [
    ...Object.entries(LABEL_KEYS).map(([name, key]) => ({ name, key, act: () => give(name) })),
    { name: "clear", key: "x", act: () => give("") },
    { name: "undo", key: "z", act: undo },
  ];
  // A key that is held down must not label a whole list unseen.
  useKeys(Object.fromEntries(actions.map(({ key, act }) => [key, ({ repeat }: KeyboardEvent) => repeat || act()])));

  const { count, status } = labels;
  return (
    <div class="labelling">
      <div class="keys">
        {actions.map(({ name, key, act }) => (
          <button type="button" key={key} aria-pressed={labels.of(entry) === name} onClick={act}>
            <kbd>{key}</kbd> {name === "rrat" ? "RRAT" : name}
          </button>
        ))}
      </div>
      <p role="status" class={status.failed ? "failure" : "quiet"}>
        {status.text} {count !== undefined && !status.failed && `${counted(count, "label")} in labels.csv.`}
      </p>
    </div>
  );
}
