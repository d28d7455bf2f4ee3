import { useMemo, useState } from "preact/hooks";
import { figureOfBeam } from "../part-figures.ts";
import { FigureView } from "./figure-view.tsx";
import { counted, whole } from "./format.ts";
import { NoPlot } from "./no-plot.tsx";
import { addressOf, type Go } from "./place.ts";
import { run, usePart } from "./run-data.ts";

/** One beam's figure, under its name and counts. */
export function BeamPanel({ index, go }: { index: number; go: Go }) {
  const { name, events, candidates, accepted } = run.parts[index]!;
  const [withRejected, setWithRejected] = useState(false);
  const loaded = usePart(index);
  const figure = useMemo(
    () => loaded?.part && figureOfBeam(name, loaded.part, loaded.entries, withRejected),
    [name, loaded, withRejected],
  );
  const entries = loaded?.entries.filter((entry) => entry.accepted || withRejected || events === 0) ?? [];
  return (
    <article class="panel">
      <h2>{name}</h2>
      <p>
        <a href={addressOf({ view: "candidates", part: name })}>{counted(candidates, "candidate")}</a>,{" "}
        {whole(accepted)} accepted
        {loaded && !loaded.failure && loaded.entries.length < candidates && (
          <span class="quiet"> (the report has room to mark {whole(loaded.entries.length)})</span>
        )}
      </p>
      {figure ? (
        <FigureView figure={figure} picks={{ entries, open: ({ id }) => go({ view: "candidates", part: name, id }) }}>
          {events > 0 && (
            <label>
              <input type="checkbox" checked={withRejected} onChange={() => setWithRejected(!withRejected)} /> Mark
              rejected
            </label>
          )}
        </FigureView>
      ) : (
        <NoPlot loaded={loaded} />
      )}
    </article>
  );
}
