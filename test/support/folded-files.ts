import { delaySPerDm } from "../../services/domain/band.ts";
import { mean, variance } from "../../services/domain/moments.ts";
import { createRandom } from "../../services/domain/random.ts";
import { gaussian } from "./maths.ts";

export function correlation(...pair) {
  const [a, b] = pair.map((values) => values.map((value) => (value - mean(values)) / Math.sqrt(variance(values))));
  return mean(a.map((value, i) => value * b[i]));
}

const pulse = (turns, width) => Math.exp(-0.5 * ((turns - Math.round(turns)) / width) ** 2);

/**
 * A `.pfd` of a pulsar at phase 0.25, folded a little off its period and period derivative and not dedispersed, so that
 * a plain sum of the cube smears it out. The noise of each bin has a variance of 1.
 */
export function makePfd({
  seed = 1,
  height = 3,
  periodS = 0.01,
  dm = 60,
  parts = 12,
  subbands = 8,
  bins = 32,
  position = ["05:34:31.9700", "-00:30:00.0000"],
  isLittle = true,
} = {}) {
  const random = createRandom(seed);
  const chunks = [];
  const put = (size, method, value) => {
    const chunk = Buffer.alloc(size);
    chunk[`${method}${isLittle ? "LE" : "BE"}`](value);
    chunks.push(chunk);
  };
  const doubles = (values) => values.map((value) => put(8, "writeDouble", value));
  const [sampleS, partS, lowMhz, channelMhz, channels] = [1e-5, 10, 1200, 10, 4 * subbands];
  const pdot = -1e-8;
  const [f, fd] = [1 / periodS, -pdot / periodS ** 2];
  const foldedF = f - 0.004;
  const dms = subbands > 1 ? [dm - 30, dm, dm + 30] : [];

  for (const count of [dms.length, 1, 1, subbands, parts, bins, channels, 1, 2, 1, 1, 1]) put(4, "writeInt32", count);
  for (const text of [subbands > 1 ? "scan.fil" : `scan_DM${dm.toFixed(2)}.dat`, "Cand_1", "GBT", "plot.ps/CPS"]) {
    put(4, "writeInt32", text.length);
    chunks.push(Buffer.from(text));
  }
  for (const text of position) chunks.push(Buffer.from(text.padEnd(16, "\0")));
  doubles([sampleS, 0, 1, 60000, 0, 0, lowMhz, channelMhz, subbands > 1 ? dm : 0]);
  for (const spin of [
    [periodS, pdot],
    [0, 0],
    [foldedF, 0],
  ]) {
    put(8, "writeFloat", 0);
    doubles([...spin, 0]);
  }
  doubles([...new Array(7).fill(0), ...dms, periodS, pdot]);
  const delayS = (channel) => dm * delaySPerDm(lowMhz + channel * channelMhz);
  for (let part = 0; part < parts; part++) {
    const early = (f - foldedF) * part * partS + (fd * (part * partS) ** 2) / 2;
    for (let band = 0; band < subbands; band++) {
      const phase = 0.25 - early + f * (delayS(4 * band + 3) - delayS(channels - 1));
      doubles(
        Array.from({ length: bins }, (_, bin) => 100 + gaussian(random) + height * pulse(bin / bins - phase, 0.02)),
      );
    }
  }
  for (let i = 0; i < parts * subbands; i++) doubles([partS / sampleS, 0, 0, bins, 100, 1, 1]);
  return Buffer.concat(chunks);
}

export function makeBestprof(profile = [1000, 1001, 1050, 1002]) {
  const header = [
    "# Input file       =  scan.fil",
    `# Profile Bins     =  ${profile.length}`,
    "# Best DM          =  56.770",
    "# P_topo (ms)      =  33.7001  +/- 2.86e-07",
    "# P_bary (ms)      =  33.7000  +/- 2.86e-07",
    "# P_orb (s)        =  N/A",
    "#".repeat(54),
  ];
  return `${[...header, ...profile.map((value, bin) => `${String(bin).padStart(4)}  ${value}`)].join("\n")}\n`;
}

/** A PHCX file laid out as HTRU2's are: a section with a DM curve, then one with a period-DM plane. */
export function makePhcx({ profile = [0, 10, 255, 20], curve = [0, 255, 51] } = {}) {
  const hex = (bytes) => Buffer.from(bytes).toString("hex").toUpperCase();
  const index = (name, count) => `<${name} nVals='${count}'>\n${[...new Array(count).keys()].join("\n")}\n</${name}>`;
  const section = (name, dm, bins, periods, block) => `<Section name='${name}'>
<BestValues><TopoPeriod>0.5001</TopoPeriod><BaryPeriod>0.5</BaryPeriod><Dm>${dm}</Dm></BestValues>
<Profile nBins='${bins.length}' format='02X'>\n${hex(bins)}\t\t</Profile>
<SnrBlock>${index("PeriodIndex", periods)}${index("DmIndex", curve.length)}
<DataBlock format='02X'>\n${hex(block)}</DataBlock></SnrBlock>
</Section>`;
  return `<?xml version='1.0'?>
<phcf><head><Coordinate><RA units='degrees'>251.25</RA><Dec units='degrees'>-33.5</Dec></Coordinate></head>
${section("FFT", 1, profile, 1, curve)}
${section("FFT-pdmpd", 1.5, profile.toReversed(), 2, [...curve, ...curve])}
</phcf>\n`;
}

/** The curves of a made-up candidate: noise, to which a pulsar adds a pulse and a peak in DM. */
export function makeCurves(random, isPulsar) {
  const [height, width] = [isPulsar ? 4 + 25 * random() ** 2 : 1.5 * random(), 0.01 + 0.03 * random()];
  const profile = Float64Array.from(
    { length: 64 },
    (_, bin) => gaussian(random) + height * pulse(bin / 64 - 0.5, width),
  );
  const [peak, reach] = [random(), isPulsar ? 0.01 + 0.1 * random() : 0.003 + 0.03 * random() ** 3];
  const dmCurve = Float64Array.from({ length: 128 }, (_, i) => 255 * pulse(i / 128 - peak, reach) + 5 * random());
  return { name: "", profile, dmCurve, dmTrials: new Float64Array(0), dmCurveKind: "htru2" };
}
