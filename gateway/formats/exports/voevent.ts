import { html } from "hono/html";
import type { Observation } from "../../../services/domain/beam.ts";
import { DAY_S, hasPosition, toGalactic } from "../../../services/domain/sky.ts";
import type { Source } from "../../../services/domain/sources.ts";

const UNIX_EPOCH_MJD = 40587;

/** A source where it is brightest, and that beam's facts. */
export interface Alert {
  source: Source;
  observation: Observation;
  centreMhz?: number;
  bandwidthMhz?: number;
  /** The frequency that the source's MJD refers to. */
  referenceMhz?: number;
  /** That of its best pulse. */
  score: number;
}

export interface AlertSettings {
  role: string;
  /** The publisher's stream, such as ivo://org.example/frb. */
  stream: string;
}

/** The columns of the table of beams that a VOEvent needs and this beam lacks. */
export function lackedByVoevent(observation: Observation): string[] {
  return [
    observation.mjd === undefined && "mjd",
    !hasPosition(observation) && "ra and dec",
    observation.radiusDeg === undefined && "radius_deg",
  ].filter((column) => typeof column === "string");
}

// XML cannot hold most control characters, even escaped.
const text = (value: string) => value.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");

function numberParam(name: string, value: number | undefined, unit: string, ucd: string) {
  if (value === undefined || !Number.isFinite(value)) return "";
  return html`      <Param name="${name}" dataType="float" value="${Number(value.toPrecision(8))}" unit="${unit}" ucd="${ucd}"/>\n`;
}

const textParam = (name: string, value: string) =>
  value ? html`      <Param name="${name}" value="${text(value)}"/>\n` : "";

/** The groups and names are those of Petroff et al. 2017. What they have no name for is in a group of our own. */
function groupsOf({ source, observation, centreMhz, bandwidthMhz, referenceMhz }: Alert) {
  const { rawSampleTimeS, milkyWayDm } = observation;
  const [gl, gb] = toGalactic({ raDeg: source.raDeg!, decDeg: source.decDeg! });
  const radiusArcmin = 60 * source.radiusDeg!;
  return Object.entries({
    "observatory parameters": [
      numberParam("beam_semi-major_axis", radiusArcmin, "MM", "instr.beam;pos.errorEllipse;phys.angSize.smajAxis"),
      numberParam("beam_semi-minor_axis", radiusArcmin, "MM", "instr.beam;pos.errorEllipse;phys.angSize.sminAxis"),
      numberParam("sampling_time", rawSampleTimeS && 1000 * rawSampleTimeS, "ms", "time.resolution"),
      numberParam("bandwidth", bandwidthMhz, "MHz", "instr.bandwidth"),
      numberParam("centre_frequency", centreMhz, "MHz", "em.freq;instr"),
      textParam("beam", source.beam),
    ],
    "event parameters": [
      numberParam("dm", source.dm, "pc/cm^3", "phys.dispMeasure"),
      numberParam("dm_error", source.dmError, "pc/cm^3", "stat.error;phys.dispMeasure"),
      numberParam("width", source.widthMs, "ms", "time.duration;src.var.pulse"),
      numberParam("snr", source.maxSnr, "None", "stat.snr"),
      numberParam("gl", gl, "Degrees", "pos.galactic.lon"),
      numberParam("gb", gb, "Degrees", "pos.galactic.lat"),
    ],
    "advanced parameters": [numberParam("MW_dm_limit", milkyWayDm, "pc/cm^3", "phys.dispMeasure")],
    pulsift: [
      textParam("candidate_id", source.brightestId),
      numberParam("reference_frequency", referenceMhz, "MHz", "em.freq"),
      numberParam("pulses", source.pulses, "None", "meta.number"),
      numberParam("period", source.periodS, "s", "time.period"),
      numberParam("period_error", source.periodErrorS, "s", "stat.error;time.period"),
      textParam("known_name", source.known.name),
    ],
  }).map(([name, params]) => html`    <Group name="${name}">\n${params}    </Group>\n`);
}

/** A VOEvent 2.0 packet. `localId` must be fit for a URI. */
export function voeventText(alert: Alert, localId: string, { role, stream }: AlertSettings): string {
  const { source, observation, score } = alert;
  const system = observation.barycentric ? "TDB-FK5-BARY" : "UTC-FK5-TOPO";
  const isoTime = (unixMs: number) => new Date(Math.round(unixMs)).toISOString().slice(0, -1);
  return String(html`<?xml version="1.0" encoding="UTF-8"?>
<voe:VOEvent xmlns:voe="http://www.ivoa.net/xml/VOEvent/v2.0" version="2.0" role="${role}" ivorn="${stream}#${localId}">
  <Who>
    <AuthorIVORN>${stream}</AuthorIVORN>
    <Date>${isoTime(Date.now())}</Date>
  </Who>
  <What>
${groupsOf(alert)}  </What>
  <WhereWhen>
    <ObsDataLocation>
      <ObservatoryLocation id="GEOSURFACE"/>
      <ObservationLocation>
        <AstroCoordSystem id="${system}"/>
        <AstroCoords coord_system_id="${system}">
          <Time unit="s">
            <TimeInstant><ISOTime>${isoTime((source.mjd! - UNIX_EPOCH_MJD) * DAY_S * 1000)}</ISOTime></TimeInstant>
          </Time>
          <Position2D unit="deg">
            <Name1>RA</Name1>
            <Name2>Dec</Name2>
            <Value2><C1>${source.raDeg!.toFixed(6)}</C1><C2>${source.decDeg!.toFixed(6)}</C2></Value2>
            <Error2Radius>${source.radiusDeg!.toFixed(6)}</Error2Radius>
          </Position2D>
        </AstroCoords>
      </ObservationLocation>
    </ObsDataLocation>
  </WhereWhen>
  <Why importance="${score.toFixed(3)}">
    <Name>${text(source.name)}</Name>
    <Description>Found by pulsift, and not yet seen by a person</Description>
  </Why>
</voe:VOEvent>
`);
}
