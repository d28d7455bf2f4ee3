import { useLayoutEffect } from "preact/hooks";
import { BeamsView } from "./beams-view.tsx";
import { CandidatesView } from "./candidates-view.tsx";
import { counted, whole } from "./format.ts";
import { Overview } from "./overview.tsx";
import { addressOf, usePlace } from "./place.ts";
import { review, run } from "./run-data.ts";
import { useLabels } from "./use-labels.ts";

const VIEWS = [
  { name: "overview", title: "Overview" },
  { name: "candidates", title: "Candidates" },
  ...(run.kind === "pulses" ? [{ name: "beams", title: "Beams" }] : []),
];

const total = (key: "events" | "candidates" | "accepted") => run.parts.reduce((sum, part) => sum + part[key], 0);
const TOTALS = [
  ...(run.kind === "pulses" ? [counted(run.parts.length, "beam")] : []),
  ...(total("events") > 0 ? [counted(total("events"), "event")] : []),
  counted(total("candidates"), "candidate"),
  `${whole(total("accepted"))} accepted`,
].join(" · ");

export function App() {
  const [place, go] = usePlace();
  const labels = useLabels();
  useLayoutEffect(() => void scrollTo(0, 0), [place.view]);
  return (
    <>
      <header>
        <h1>
          <span class="quiet">pulsift {review ? "review" : "report"}</span> {run.title}
        </h1>
        <nav>
          {VIEWS.map(({ name, title }) => (
            <a key={name} href={addressOf({ view: name })} aria-current={name === place.view ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <p class="quiet">{TOTALS}</p>
      </header>
      {place.view === "candidates" ? (
        <CandidatesView place={place} go={go} labels={labels} total={total("candidates")} />
      ) : place.view === "beams" ? (
        <BeamsView place={place} go={go} />
      ) : (
        <Overview go={go} />
      )}
    </>
  );
}
