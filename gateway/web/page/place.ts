import { useEffect, useState } from "preact/hooks";
import { review } from "./run-data.ts";

/** Where in the page the user is. The address holds it, so it survives a reload and can be passed on. */
export interface Place {
  view: string;
  /** The selected beam, in the view of beams. Among candidates, the only part that is listed. */
  part?: string;
  source?: string;
  id?: string;
}

/** Goes to a place. A `quiet` move leaves no step in the browser's history. */
export type Go = (place: Place, quiet?: boolean) => void;

function currentPlace(): Place {
  return {
    view: review ? "candidates" : "overview",
    ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  };
}

export function addressOf(place: Place): string {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}

export function usePlace(): [Place, Go] {
  const [place, setPlace] = useState(currentPlace);
  useEffect(() => {
    const follow = () => setPlace(currentPlace());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return [
    place,
    (next, quiet) => {
      setPlace(next);
      history[quiet ? "replaceState" : "pushState"](null, "", addressOf(next));
    },
  ];
}
