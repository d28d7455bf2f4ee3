import type { SimulatedBeam } from "../../../services/simulation/recipe.ts";

/** A simulated beam's PRESTO `.inf` file. The format demands a position and an epoch, which mean nothing here. */
export function infText({ beam, sampleS, durationS, channels }: SimulatedBeam): string {
  const { name, centreMhz = 0, bandwidthMhz = 0, trialDms } = beam;
  const channelMhz = bandwidthMhz / channels;
  const short = (value: number) => Number(value.toPrecision(12));
  const fields = {
    "Data file name without suffix": name,
    "Telescope used": "Fake",
    "Instrument used": "pulsift simulate",
    "Object being observed": name,
    "J2000 Right Ascension (hh:mm:ss.ssss)": "12:00:00.0000",
    "J2000 Declination     (dd:mm:ss.ssss)": "00:00:00.0000",
    "Data observed by": "pulsift",
    "Epoch of observation (MJD)": "60000.000000000000000",
    "Barycentered?           (1 yes, 0 no)": 0,
    "Number of bins in the time series": Math.floor(durationS / sampleS),
    "Width of each time series bin (sec)": short(sampleS),
    "Any breaks in the data? (1 yes, 0 no)": 0,
    "Type of observation (EM band)": "Radio",
    "Beam diameter (arcsec)": 600,
    "Dispersion measure (cm-3 pc)": trialDms[0]!.toFixed(2),
    "Central freq of low channel (MHz)": short(centreMhz - bandwidthMhz / 2 + channelMhz / 2),
    "Total bandwidth (MHz)": short(bandwidthMhz),
    "Number of channels": channels,
    "Channel bandwidth (MHz)": short(channelMhz),
    "Data analyzed by": "pulsift",
  };
  const lines = Object.entries(fields).map(([label, value]) => ` ${label.padEnd(39)}=  ${value}\n`);
  return `${lines.join("")} Any additional notes:\n    A simulated beam.\n`;
}
