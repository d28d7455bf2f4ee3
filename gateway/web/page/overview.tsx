import { useMemo } from "preact/hooks";
import { figureOfCandidate } from "../part-figures.ts";
import type { Entry } from "../run.ts";
import { BeamPanel } from "./beam-panel.tsx";
import { FigureView } from "./figure-view.tsx";
import { counted, measures, shortName } from "./format.ts";
import { addressOf, type Go } from "./place.ts";
import { PlotView } from "./plot-view.tsx";
import { run, usePart } from "./run-data.ts";
import { SourcesTable } from "./sources-table.tsx";
import { Verdict } from "./verdict.tsx";

const CARDS = 8;

/** Each source's best candidate comes before any source's second, or one pulsar would fill the page. */
function bestOfEachSource(): Entry[] {
  const seen = new Set<string>();
  const firsts = run.best.filter(({ accepted, source, id }) => accepted && seen.size < seen.add(source || id).size);
  return [...new Set([...firsts.slice(0, CARDS), ...run.best.slice(0, CARDS)])].slice(0, CARDS);
}

function Card({ entry }: { entry: Entry }) {
  const loaded = usePart(entry.part);
  const plot = useMemo(() => {
    const first = loaded?.part && figureOfCandidate(run, entry, loaded.part, loaded.entries)?.rows[0]?.[0];
    return first && { ...first, title: undefined, marks: first.marks.map((mark) => ({ ...mark, name: undefined })) };
  }, [entry, loaded]);
  return (
    <a class="card" href={addressOf({ view: "candidates", id: entry.id })}>
      <h3 title={entry.id}>{run.kind === "pulses" ? run.parts[entry.part]!.name : shortName(entry)}</h3>
      <Verdict entry={entry} />
      <p class="quiet">{measures(entry)}</p>
      {plot && <PlotView plot={plot} heightPx={170} />}
    </a>
  );
}

export function Overview({ go }: { go: Go }) {
  const cards = useMemo(bestOfEachSource, []);
  return (
    <main class="overview">
      {run.notices.count > 0 && (
        <details class="panel notices">
          <summary>{counted(run.notices.count, "input")} skipped or refused</summary>
          <pre>
            {run.notices.first.join("\n")}
            {run.notices.first.length < run.notices.count && "\n…"}
          </pre>
        </details>
      )}
      {run.kind === "pulses" && (
        <section class="panel">
          <h2>Sources</h2>
          {run.sources.length > 0 ? <SourcesTable go={go} /> : <p class="quiet">None was found.</p>}
        </section>
      )}
      <section class="panel">
        <h2>Best candidates</h2>
        {cards.length === 0 && <p class="quiet">There are none.</p>}
        <div class="cards">
          {cards.map((entry) => (
            <Card key={entry.id} entry={entry} />
          ))}
        </div>
      </section>
      {run.kind === "pulses" && run.parts.length > 0 && <BeamPanel index={cards[0]?.part ?? 0} go={go} />}
      {run.figures.map((figure) => (
        <section class="panel" key={figure.title}>
          <h2>{figure.title}</h2>
          <FigureView figure={figure} />
        </section>
      ))}
    </main>
  );
}
