/** The labels that `review` gives, each with its key. */
export const LABEL_KEYS = { pulsar: "p", rrat: "r", burst: "b", interference: "i", noise: "n", unsure: "u" } as const;

/** What the page sends to label a candidate. An empty label removes the one that it has. */
export interface LabelChange {
  id: string;
  beam: string;
  timeS: number | null;
  dm: number | null;
  label: string;
}

/** The server's answer: every id with its label, as now on disk. */
export type LabelPairs = [id: string, label: string][];
