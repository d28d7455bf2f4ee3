// What plots.cbor stores, and what the page is given. A change of meaning here raises PLOTS_VERSION.
import type { PlotData } from "../../services/domain/plot-data.ts";
import type { Source } from "../../services/domain/sources.ts";
import type { Figure, Plot } from "../plots/figure.ts";
import type { Fold } from "../plots/folded-figure.ts";

export const PLOTS_VERSION = 1;

/** A column of candidates.csv. */
export interface PartColumn {
  name: string;
  numbers?: Float64Array | Float32Array | Uint32Array;
  texts?: readonly string[];
}

/** What is stored and loaded at once: a beam, or some folded candidates of neighbouring rank. */
export interface Part {
  columns: readonly PartColumn[];
  /** `pulse` is each row's place in `plots`. */
  beam?: { plots: PlotData; pulse: Uint32Array };
  /** For each row, where candidate files were given. */
  folds?: readonly (Fold | undefined)[];
}

export interface PartSummary {
  name: string;
  events: number;
  candidates: number;
  accepted: number;
  /** Of its best candidate. */
  merit: number;
  /** Of its brightest accepted candidate. */
  maxSnr: number;
}

/** A candidate as lists show it. NaN and "" stand for what is not known. */
export interface Entry {
  id: string;
  part: number;
  score: number;
  accepted: boolean;
  reason: string;
  source: string;
  timeS: number;
  dm: number;
  snr: number;
  widthMs: number;
  periodS: number;
}

/** What a command says of its run as a whole. */
export interface RunFacts {
  kind: "pulses" | "folded";
  title: string;
  /** The score at which a candidate is least certain. */
  threshold: number;
  sources: readonly Source[];
  figures: readonly Figure[];
  /** In which each folded candidate is marked. */
  featurePlots?: readonly Plot[];
}

export interface Run extends RunFacts {
  /** Inputs that were skipped or refused, and why the first of them were. */
  notices: { count: number; first: readonly string[] };
  parts: readonly PartSummary[];
  /** The best candidates, best first. */
  best: readonly Entry[];
}

/** How `review` serves the page. */
export interface Review {
  leastCertain: boolean;
  /** Changes when the folder is sifted again. */
  stamp: string;
}
