import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { idsOf } from "../entries.ts";
import { figureOfCandidate } from "../part-figures.ts";
import type { Entry, Part } from "../run.ts";
import { explain } from "./explain.ts";
import { FigureView } from "./figure-view.tsx";
import { measures, significant, whole } from "./format.ts";
import { NoPlot } from "./no-plot.tsx";
import { addressOf } from "./place.ts";
import { run, usePart } from "./run-data.ts";
import { Verdict } from "./verdict.tsx";

/** A candidate's row of candidates.csv. */
function Cells({ part, row }: { part: Part; row: number }) {
  return (
    <dl class="cells">
      {part.columns.map(({ name, numbers, texts }) => {
        const text = texts?.[row] ?? significant(numbers?.[row], numbers instanceof Float32Array ? 6 : 14);
        return (
          text && (
            <div key={name}>
              <dt>{name}</dt>
              <dd title={text}>{text}</dd>
            </div>
          )
        );
      })}
    </dl>
  );
}

function Whereabouts({ entry }: { entry: Entry }) {
  const beam = run.parts[entry.part]!.name;
  const source = run.sources.find((source) => source.name === entry.source && source.beam === beam);
  return (
    <>
      {" "}
      In <a href={addressOf({ view: "beams", part: beam })}>{beam}</a>
      {source && (
        <>
          , from source <a href={addressOf({ view: "candidates", source: source.name, id: entry.id })}>{source.name}</a>
          {source.known.name && `, known as ${source.known.name}`}
        </>
      )}
      .
    </>
  );
}

interface Props {
  entry: Entry;
  /** Its place in the list, or -1. */
  position: number;
  count: number;
  move(step: number): void;
  select(entry: Entry): void;
  children: ComponentChildren;
}

export function CandidatePanel({ entry, position, count, move, select, children }: Props) {
  const loaded = usePart(entry.part, entry.id);
  const part = loaded?.part;
  const figure = useMemo(
    () => loaded?.part && figureOfCandidate(run, entry, loaded.part, loaded.entries),
    [entry, loaded],
  );
  const row = part ? idsOf(part).indexOf(entry.id) : -1;
  const accepted = loaded?.entries.filter(({ accepted }) => accepted) ?? [];
  return (
    <article class="panel">
      <div class="heading">
        <h2>{entry.id}</h2>
        <Verdict entry={entry} />
        <div class="pager">
          <button type="button" disabled={position <= 0} onClick={() => move(-1)}>
            <kbd>←</kbd> back
          </button>
          <span class="quiet">{position >= 0 && `${whole(position + 1)} of ${whole(count)}`}</span>
          <button type="button" disabled={position + 1 >= count} onClick={() => move(1)}>
            next <kbd>→</kbd>
          </button>
        </div>
      </div>
      <p class="measures">{measures(entry)}</p>
      <p>
        {explain(entry)}
        {run.kind === "pulses" && <Whereabouts entry={entry} />}
      </p>
      {children}
      {figure && <FigureView figure={figure} picks={part?.beam && { entries: accepted, open: select }} />}
      {part && row >= 0 ? (
        <details open={!figure}>
          <summary>All its columns</summary>
          <Cells part={part} row={row} />
        </details>
      ) : (
        <NoPlot loaded={loaded} />
      )}
    </article>
  );
}
