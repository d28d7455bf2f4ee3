import type { Candidates } from "../../../services/domain/candidates.ts";
import type { CsvColumn, CsvTable } from "../write-csv.ts";

/** The rows of candidates.csv. What is unknown is left empty. `featureNames` defaults to the candidates' own. */
export function candidatesTable(
  candidates: Candidates,
  featureNames = candidates.features.columns.map(({ name }) => name),
): CsvTable {
  const { length } = candidates.id;
  const unknown = new Float64Array(length).fill(Number.NaN);
  const numbers = (name: string, values?: CsvColumn["numbers"]) => ({
    name,
    numbers: values?.length ? values : unknown,
  });
  const sameNumber = (name: string, value?: number) =>
    numbers(name, value === undefined ? unknown : unknown.map(() => value));
  const sameText = (name: string, text = "") => ({ name, texts: new Array<string>(length).fill(text) });
  const texts = (name: string, values: string[]) => (values.length > 0 ? { name, texts: values } : sameText(name));
  const features = new Map(candidates.features.columns.map((column) => [column.name, column.numbers]));
  return {
    columns: [
      texts("id", candidates.id),
      sameText("beam", candidates.beam),
      numbers("time_s", candidates.timeS),
      numbers("dm", candidates.dm),
      numbers("dm_error", candidates.dmError),
      numbers("snr", candidates.snr),
      numbers("width_ms", candidates.widthMs),
      numbers("events", candidates.events),
      numbers("score", candidates.score),
      texts("accepted", candidates.accepted.map(String)),
      texts("reason", candidates.reason),
      texts("source", candidates.source),
      numbers("mjd", candidates.mjd),
      sameText("mjd_frame", candidates.mjdFrame),
      sameNumber("reference_mhz", candidates.referenceMhz),
      sameNumber("ra_deg", candidates.raDeg),
      sameNumber("dec_deg", candidates.decDeg),
      texts("beyond_milky_way", candidates.beyondMilkyWay.map(String)),
      numbers(
        "beams",
        Float32Array.from(candidates.beams, (count) => count || Number.NaN),
      ),
      ...featureNames.map((name) => numbers(name, features.get(name))),
    ],
  };
}
