import { useLayoutEffect } from "preact/hooks";

export type Keys = Record<string, (event: KeyboardEvent) => void>;

/** The keys that step through a list. */
export function stepKeys(move: (step: number) => void): Keys {
  const [next, back] = [() => move(1), () => move(-1)];
  return { j: next, arrowright: next, k: back, arrowleft: back };
}

/** Acts on single keys, named in lower case, unless the user is typing in a field. */
export function useKeys(keys: Keys): void {
  // A layout effect, so that the very next key already acts on what is now shown.
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const isTyping = (event.target as Element).matches("select, input:not([type=checkbox])");
      const act = keys[event.key.toLowerCase()];
      if (!act || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act(event);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [keys]);
}
