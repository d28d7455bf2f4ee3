import type { Beam, Observation } from "../../services/domain/beam.ts";
import { invalid } from "../../services/domain/error.ts";
import { DAY_S } from "../../services/domain/sky.ts";
import { parseFileName } from "./events/file-names.ts";
import { POSITION_SPELLINGS, positionOf } from "./sky-position.ts";
import { type NamedRow, namedRows } from "./table/named-rows.ts";
import { readTable } from "./table/read-table.ts";

const SPELLINGS = {
  beam: ["name", "beamname"],
  pointing: [],
  ...POSITION_SPELLINGS,
  radius_deg: ["beamradiusdeg"],
  radius_arcmin: ["beamradiusarcmin"],
  mjd: ["startmjd", "mjdstart", "tstart"],
  mjd_frame: [],
  centre_mhz: ["centermhz"],
  bandwidth_mhz: [],
  raw_file: ["file"],
  raw_sample_time_s: ["sampletimes", "rawsamples", "tsamp", "tsamps"],
  milky_way_dm: ["mwdm", "mwdmlimit", "mwdmmax", "galacticdm", "maxdm"],
};

/** What a row of the table says of a beam. */
export type BeamRow = Pick<Beam, "centreMhz" | "bandwidthMhz" | "observation">;

export interface BeamsTable {
  rows: Map<string, BeamRow>;
  /** The columns that were not read. */
  others: string[];
}

const given = <T extends object>(values: T) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;

function readRow(row: NamedRow<keyof typeof SPELLINGS>): BeamRow {
  const [centreMhz, bandwidthMhz] = [row.number("centre_mhz", 0), row.number("bandwidth_mhz", 0)];
  if ((centreMhz === undefined) !== (bandwidthMhz === undefined))
    throw row.error("give both centre_mhz and bandwidth_mhz, or neither");
  if (bandwidthMhz === 0 || bandwidthMhz! >= 2 * centreMhz!)
    throw row.error("the band must lie above 0 MHz, and have a width");
  const radiusArcmin = row.number("radius_arcmin", 0, 5400);
  const observation = given<Observation>({
    pointing: row.text("pointing"),
    ...positionOf(row),
    radiusDeg: row.number("radius_deg", 0, 90) ?? (radiusArcmin && radiusArcmin / 60),
    // The bounds catch a Julian date, a Unix time, and microseconds where seconds belong.
    mjd: row.number("mjd", 30_000, 100_000),
    rawSampleTimeS: row.number("raw_sample_time_s", 1e-9, 10),
    barycentric: row.parsed("mjd_frame", "topocentric or barycentric", (text) =>
      /^(topo|bary)/i.test(text) ? /^b/i.test(text) : undefined,
    ),
    rawFile: row.text("raw_file"),
    milkyWayDm: row.number("milky_way_dm", 0),
  });
  return given({ centreMhz, bandwidthMhz, observation });
}

/** Reads the table of `--beams`: what the event files do not say of each beam. */
export async function readBeamsTable(path: string): Promise<BeamsTable> {
  const { rows, has, others } = namedRows(await readTable(path, { texts: ["pointing", "raw_file"] }), SPELLINGS);
  if (!has("beam")) throw invalid(`${path}: there is no column "beam", to say which beam a row is about`);
  const byName = new Map<string, BeamRow>();
  for (const row of rows) {
    const name = row.text("beam");
    if (name === undefined) throw row.error("the beam has no name");
    // People list files as readily as beams.
    const { kind, stem } = parseFileName(name);
    const beam = kind === "other" ? name : stem;
    const facts = readRow(row);
    if (byName.has(beam) && JSON.stringify(byName.get(beam)) !== JSON.stringify(facts)) {
      throw row.error(`an earlier row says otherwise of beam ${beam}`);
    }
    byName.set(beam, facts);
  }
  return { rows: byName, others };
}

/** A beam, with what the table says in place of what its files say. */
export function overlay(beam: Beam, { observation: stated, ...band }: BeamRow): Beam {
  const observation = { ...beam.observation, ...stated };
  if (band.centreMhz !== undefined) observation.topChannelMhz = undefined;
  // Barycentric seconds do not count from a topocentric start, so the epoch that came with them stays.
  const { mjd, barycentric } = beam.observation;
  if (barycentric && !stated.barycentric) Object.assign(observation, { mjd, barycentric });
  // TransientX gives MJDs, which must stay the same under a new start.
  const shiftS = mjd === undefined ? 0 : (mjd - observation.mjd!) * DAY_S;
  const listed = { ...beam.listed, timeS: beam.listed.timeS.map((timeS) => Number((timeS + shiftS).toFixed(9))) };
  return { ...beam, ...band, observation, listed };
}
