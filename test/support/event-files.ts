import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Header } from "tar";
import { createRandom } from "../../services/domain/random.ts";

export const PRESTO_HEADER = "# DM      Sigma      Time (s)     Sample    Downfact\n";

/** A row of [DM, sigma, time, sample, downfact] as PRESTO prints it. */
export const prestoLine = ([dm, snr, timeS, sample, downfact]) =>
  `${dm.toFixed(2).padStart(7)} ${snr.toFixed(2).padStart(7)} ${timeS.toFixed(6).padStart(13)} ${String(sample).padStart(10)}     ${String(downfact).padStart(3)}\n`;

export const prestoText = (rows) => PRESTO_HEADER + rows.map(prestoLine).join("");

/** Rows of noise, and a peak of S/N over DM every few seconds. They come back exactly from their text. */
export function someRows(seed, { pulses = 3, noise = 200 } = {}) {
  const random = createRandom(seed);
  const row = (dm, snr, sample, downfact) => [dm, +snr.toFixed(2), +(sample * 1e-4).toFixed(6), sample, downfact];
  const rows = Array.from({ length: noise }, () =>
    row(Math.floor(random() * 200), 5 + random(), 1 + Math.floor(random() * 1e6), 3),
  );
  for (let pulse = 1; pulse <= pulses; pulse++) {
    const [peak, sample] = [12 + 10 * random(), pulse * 30_000 + Math.floor(random() * 1000)];
    for (let off = -20; off <= 20; off++) {
      const snr = peak / Math.sqrt(1 + (off / 6) ** 2);
      if (snr >= 5) rows.push(row(100 + off, snr, sample - 4 * off, 30 + 3 * Math.abs(off)));
    }
  }
  return rows;
}

/** A beam's events as rows, and rows as the beam would hold them. */
export const rowsOf = ({ events: { dm, snr, timeS, sample, downfact } }) =>
  Array.from(dm, (_, i) => [dm[i], snr[i], timeS[i], sample[i], downfact[i]]);
export const asHeld = (rows) =>
  rows.map(([dm, snr, timeS, sample, downfact]) => [
    Math.fround(dm),
    Math.fround(snr),
    timeS,
    sample >>> 0,
    downfact >>> 0,
  ]);

export const infText = (lowMhz = 1200.5, more = "") => ` Data file name without suffix          =  beam
 J2000 Right Ascension (hh:mm:ss.ssss)  =  06:00:00.0000
 J2000 Declination     (dd:mm:ss.ssss)  =  -00:30:00.0000
 Epoch of observation (MJD)             =  60000.250000000000000
 Barycentered?           (1=yes, 0=no)  =  1
${more} Type of observation (EM band)          =  Radio
 Beam diameter (arcsec)                 =  720
 Dispersion measure (cm-3 pc)           =  12.3
 Central freq of low channel (Mhz)      =  ${lowMhz}
 Total bandwidth (Mhz)                  =  300
 Channel bandwidth (Mhz)                =  1
 Any additional notes:
    Total bandwidth = unknown
`;

/** Writes files, given by their paths within `folder`, and returns the folder. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A tar archive of members by path. A member is its content, or the fields of its header. */
export function tarOf(members) {
  const blocks = Object.entries(members).flatMap(([path, member]) => {
    const isFile = typeof member === "string" || Buffer.isBuffer(member);
    const body = Buffer.from(isFile ? member : "");
    const header = new Header({ path, type: "File", size: body.length, mtime: new Date(0), ...(isFile ? {} : member) });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}
