import type { Entry } from "../run.ts";
import { fixed } from "./format.ts";

export function Verdict({ entry: { accepted, score } }: { entry: Entry }) {
  return (
    <span class={accepted ? "verdict accepted" : "verdict"}>
      {accepted ? "accepted" : "rejected"} · {fixed(score, 2)}
    </span>
  );
}
