import type { Beam } from "../../../services/domain/beam.ts";
import { invalid } from "../../../services/domain/error.ts";
import { parseDec, parseRa } from "../sky-position.ts";
import { parseNumber, SEPARATORS, splitCells } from "./cells.ts";
import type { InputFile } from "./input-file.ts";
import { readFirstLines } from "./read-text.ts";

// The band comes after the on/off pairs, of which PRESTO allows a few dozen.
const MOST_BYTES = 1 << 16;

export type BeamFacts = Pick<Beam, "centreMhz" | "bandwidthMhz" | "observation">;

interface Field {
  /** In lower case, with only its letters and digits. */
  label: string;
  value: string;
  line: number;
}

const tidy = (label: string) => label.toLowerCase().replace(/[^a-z0-9]/g, "");

/** PRESTO's `label = value` lines. A label may hold a "=" within brackets. */
function prestoFields(lines: string[]): Field[] {
  const notes = lines.findIndex((line) => /^\s*any additional notes/i.test(line));
  return lines.slice(0, notes < 0 ? undefined : notes).flatMap((text, i) => {
    const [, label, value] = /^([^=]*)=(.*)/.exec(text.replace(/\([^()]*\)/, "")) ?? [];
    return label ? [{ label: tidy(label), value: value!.trim(), line: i + 1 }] : [];
  });
}

/** SPEGID's table of one row. */
function spegidFields(lines: string[]): Field[] {
  for (const separator of SEPARATORS) {
    const rows = lines.map((line) => splitCells(line, separator));
    const header = rows.findIndex((cells) => cells.map(tidy).includes("totalbandwidth"));
    const row = rows.findIndex((cells, i) => i > header && cells.some(Boolean) && !cells[0]!.startsWith("#"));
    if (header < 0 || row < 0) continue;
    return rows[header]!.map((label, i) => ({ label: tidy(label), value: rows[row]![i] ?? "", line: row + 1 }));
  }
  return [];
}

/** Reads the band, position and epoch from PRESTO's `.inf` or SPEGID's `_inf.txt`. */
export async function readInf(file: InputFile): Promise<BeamFacts> {
  const lines = await readFirstLines(file, MOST_BYTES);
  const fields = /_inf\.txt(\.gz)?$/i.test(file.label) ? spegidFields(lines) : prestoFields(lines);
  const find = (label: RegExp) => fields.find((field) => label.test(field.label));
  function number(label: RegExp, name: string): number | undefined {
    const field = find(label);
    if (!field) return undefined;
    const value = parseNumber(field.value.replace(",", "."));
    if (Number.isFinite(value)) return value;
    throw invalid(`${file.label}:${field.line}: ${name} must be a number, not ${JSON.stringify(field.value)}`);
  }

  const lowMhz = number(/^centralfreq(of)?lowchan/, "the lowest channel's frequency");
  const bandwidthMhz = number(/^totalbandwidth/, "the bandwidth");
  const channelMhz = number(/^channelbandwidth/, "the channel bandwidth");
  const diameterArcsec = number(/^beamdiameter/, "the beam's diameter");
  const barycentric = number(/^barycent/, "Barycentered?");
  const mjd = number(/^epochofobservation/, "the epoch");
  const observation: BeamFacts["observation"] = {
    raDeg: parseRa(find(/^(ra$|j2000rightascension)/)?.value ?? ""),
    decDeg: parseDec(find(/^(dec$|j2000declination)/)?.value ?? ""),
    radiusDeg: diameterArcsec ? diameterArcsec / 7200 : undefined,
    // PRESTO writes 0 or -1 for an epoch that it does not know.
    mjd: mjd !== undefined && mjd > 0 ? mjd : undefined,
    barycentric: barycentric === undefined ? undefined : barycentric !== 0,
    mjdDm: number(/^dispersionmeasure/, "the DM"),
  };
  // For the series that makedata invents, PRESTO writes neither a kind of observation nor a band.
  const kind = find(/^typeofobservation/)?.value;
  const isArtificial = kind === undefined && /^none\b/i.test(find(/^telescope/)?.value ?? "");
  if (isArtificial || /^(?!radio)./i.test(kind ?? "")) return { observation };
  if (lowMhz === undefined || bandwidthMhz === undefined) {
    throw invalid(`${file.label}:${lines.length}: it ends without the lowest channel's frequency and the bandwidth`);
  }
  const bottomMhz = lowMhz - (channelMhz ?? 0) / 2;
  if (!(bottomMhz > 0 && bandwidthMhz > 0)) {
    throw invalid(`${file.label}:${find(/^totalbandwidth/)!.line}: the frequency and the bandwidth must be above 0`);
  }
  if (channelMhz) observation.topChannelMhz = lowMhz + bandwidthMhz - channelMhz;
  return { centreMhz: bottomMhz + bandwidthMhz / 2, bandwidthMhz, observation };
}
