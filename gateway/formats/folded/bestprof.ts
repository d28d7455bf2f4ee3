import { invalid } from "../../../services/domain/error.ts";
import type { FoldedCandidate } from "../../../services/domain/folded.ts";
import { extent } from "../../../services/domain/moments.ts";
import { parseNumber } from "../events/cells.ts";
import { trialDm } from "./trial-dm.ts";

/** Reads the `# label = value` lines and the `bin value` rows that prepfold writes beside a `.pfd`. */
export function bestprofCandidate(name: string, bytes: Buffer): FoldedCandidate {
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  const header = new Map<string, { value: string; line: number }>();
  const profile: number[] = [];
  for (const [i, untrimmed] of lines.entries()) {
    const text = untrimmed.trim();
    if (text.startsWith("#")) {
      const [label = "", value] = text.slice(1).split("=");
      if (value !== undefined) header.set(label.trim().toLowerCase(), { value: value.trim(), line: i + 1 });
    } else if (text !== "" && header.size > 0) {
      const [bin, value, ...more] = text.split(/\s+/, 3).map((cell) => parseNumber(cell));
      if (bin !== profile.length || !Number.isFinite(value) || more.length > 0) {
        const found = JSON.stringify(text.slice(0, 40));
        throw invalid(`${name}:${i + 1}: expected bin ${profile.length} and its value, found ${found}`);
      }
      profile.push(value!);
    }
  }

  function number(label: string): number | undefined {
    const { value = "N/A", line } = header.get(label) ?? {};
    if (value.toUpperCase() === "N/A") return undefined;
    const parsed = parseNumber(value.split(/\s/, 1)[0]!);
    if (Number.isFinite(parsed)) return parsed;
    throw invalid(`${name}:${line}: expected a number, found ${JSON.stringify(value.slice(0, 40))}`);
  }

  const bins = number("profile bins");
  const periodMs = number("p_bary (ms)") || number("p_topo (ms)");
  if (!bins || !periodMs) throw invalid(`${name}: no "Profile Bins" or no period. Is it a whole .bestprof file?`);
  if (profile.length !== bins) {
    throw invalid(`${name}:${lines.length}: it has ${profile.length} of its ${bins} bins. Is it cut off?`);
  }
  // prepfold ends its last line. Where that end is missing, a value that has lost digits stands out.
  const [low, high] = extent(new Float64Array(profile.slice(0, -1)));
  if (lines.at(-1)!.trim() !== "" && low > 0 && profile.at(-1)! < Math.min(low / 5, low - (high - low))) {
    throw invalid(`${name}:${lines.length}: the last value is far below the others. Is it cut off?`);
  }
  return {
    name,
    periodS: periodMs / 1000,
    dm: number("best dm") ?? trialDm(header.get("input file")?.value ?? ""),
    profile: new Float64Array(profile),
    dmTrials: new Float64Array(0),
    dmCurve: new Float64Array(0),
    dmCurveKind: "none",
  };
}
