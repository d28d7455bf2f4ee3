import { invalid } from "../../../services/domain/error.ts";
import type { FoldedCandidate } from "../../../services/domain/folded.ts";
import { parseNumber } from "../events/cells.ts";
import { type Element, find, parseXml } from "./xml.ts";

type Curve = Pick<FoldedCandidate, "dmTrials" | "dmCurve" | "dmCurveKind">;

const NO_CURVE: Curve = { dmTrials: new Float64Array(0), dmCurve: new Float64Array(0), dmCurveKind: "none" };

function createReader(label: string) {
  const refuse = ({ name, line }: Element, cause: string) => invalid(`${label}:${line}: <${name}> ${cause}`);
  function counted(element: Element, values: Float64Array, expected: number): Float64Array {
    if (Number.isNaN(expected) || values.length === expected) return values;
    throw refuse(element, `has ${values.length} values, not ${expected}`);
  }
  function numbers(element: Element): Float64Array {
    const values = (element.text.match(/\S+/g) ?? []).map((cell) => parseNumber(cell));
    if (values.includes(undefined)) throw refuse(element, "holds something that is no number");
    return counted(element, new Float64Array(values as number[]), Number(element.attributes.nVals));
  }
  return {
    counted,
    numbers,
    number(element: Element | undefined): number | undefined {
      const [value] = element ? numbers(element) : [];
      return Number.isFinite(value) ? value : undefined;
    },
    bytes(element: Element, expected: number): Float64Array {
      const digits = element.text.replace(/\s+/g, "");
      const bytes = Buffer.from(digits, "hex");
      if (2 * bytes.length !== digits.length || (element.attributes.format ?? "02X").toUpperCase() !== "02X") {
        throw refuse(element, "must hold bytes in hexadecimal");
      }
      return counted(element, new Float64Array(bytes), expected);
    },
  };
}

/** A section's DM curve. A block that also spans periods is a plane, and no curve. */
function curveOf(section: Element, read: ReturnType<typeof createReader>): Curve | undefined {
  const [block, index] = [find(section, "SnrBlock", "DataBlock"), find(section, "SnrBlock", "DmIndex")];
  const isFixed = (axis: string) => !(Number(find(section, "SnrBlock", axis)?.attributes.nVals) > 1);
  if (block && index && ["PeriodIndex", "AccnIndex", "JerkIndex"].every(isFixed)) {
    const dmTrials = read.numbers(index);
    if (dmTrials.length > 1) return { dmTrials, dmCurve: read.bytes(block, dmTrials.length), dmCurveKind: "htru2" };
  }
  const [dms, snrs] = [find(section, "DmCurve", "DmValues"), find(section, "DmCurve", "SnrValues")];
  if (!dms || !snrs) return undefined;
  const dmTrials = read.numbers(dms);
  return { dmTrials, dmCurve: read.counted(snrs, read.numbers(snrs), dmTrials.length), dmCurveKind: "hits" };
}

/** Reads Pulsarhunter's XML. Its sections are told apart by what they hold, as surveys name and order them differently. */
export function phcxCandidate(name: string, bytes: Buffer): FoldedCandidate {
  const root = find(parseXml(name, new TextDecoder().decode(bytes)), "phcf");
  if (!root) throw invalid(`${name}: not a PHCX file: its root is not <phcf>`);
  const read = createReader(name);
  const sections = root.children
    .filter((child) => child.name === "Section")
    .map((section) => ({ section, profile: find(section, "Profile"), curve: curveOf(section, read) }));
  const folded = sections.filter(({ profile }) => profile?.text.trim());
  const chosen = folded.find(({ curve }) => curve) ?? folded.at(-1);
  if (!chosen) throw invalid(`${name}: no section has a <Profile>`);
  const best = (key: string) => read.number(find(chosen.section, "BestValues", key));
  const degrees = (key: string) => {
    const element = find(root, "head", "Coordinate", key);
    return (element?.attributes.units ?? "degrees") === "degrees" ? read.number(element) : undefined;
  };
  return {
    name,
    periodS: ["BaryPeriod", "TopoPeriod", "Period"].map(best).find((period) => period !== undefined && period > 0),
    dm: best("Dm"),
    raDeg: degrees("RA"),
    decDeg: degrees("Dec"),
    profile: read.bytes(chosen.profile!, Number(chosen.profile!.attributes.nBins)),
    ...(chosen.curve ?? sections.find(({ curve }) => curve)?.curve ?? NO_CURVE),
  };
}
