import type { LoadedPart } from "./run-data.ts";

/** Says why a figure is missing. */
export function NoPlot({ loaded }: { loaded: LoadedPart | undefined }) {
  if (!loaded) return <p class="no-plot">Loading…</p>;
  if (loaded.failure) return <p class="no-plot failure">{loaded.failure}</p>;
  return (
    <p class="no-plot">
      The report has no room for this plot. Run <code>pulsift review</code> on its folder to see it.
    </p>
  );
}
