/** Ranks by S/N, from 1: each pulse's cluster within the beam, and each pulse within its cluster. */
export function rankPulses(snr: Float32Array, peak: Uint32Array, clusterPeak: Int32Array) {
  const clusterRank = new Uint32Array(peak.length);
  const pulseRank = new Uint32Array(peak.length);
  const order = peak.map((_, pulse) => pulse);
  order.sort(
    (a, b) =>
      snr[clusterPeak[b]!]! - snr[clusterPeak[a]!]! ||
      clusterPeak[a]! - clusterPeak[b]! ||
      snr[peak[b]!]! - snr[peak[a]!]! ||
      a - b,
  );
  let clusters = 0;
  let within = 0;
  order.forEach((pulse, place) => {
    const isNew = place === 0 || clusterPeak[pulse] !== clusterPeak[order[place - 1]!];
    within = isNew ? 1 : within + 1;
    clusterRank[pulse] = isNew ? ++clusters : clusters;
    pulseRank[pulse] = within;
  });
  return { clusterRank, pulseRank };
}
