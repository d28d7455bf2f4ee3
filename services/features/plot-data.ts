import type { Core } from "../../wasm-core/src/core.ts";
import { thinEvents } from "../../wasm-core/src/plots/thin-events.ts";
import { emptyPlotData, type Histogram, type PlotData } from "../domain/plot-data.ts";
import type { Pulses } from "../domain/pulses.ts";

const BACKGROUND_POINTS = 40_000;
const PULSE_POINTS = 200;
const SNR_BINS = 40;
const DM_BINS = 200;

function snrEdges(lowest: number, highest: number): Float32Array {
  const ratio = Math.max(highest / lowest, 1.5);
  return Float32Array.from({ length: SNR_BINS + 1 }, (_, i) => lowest * ratio ** (i / SNR_BINS));
}

// Per trial rather than per unit of DM, so that the steps of the DM plan do not show as signal.
function dmHistogram(trialDms: Float32Array, trialsInBin: number, counts: Uint32Array): Histogram {
  const last = trialDms.length - 1;
  return {
    edges: Float32Array.from({ length: counts.length + 1 }, (_, bin) => trialDms[Math.min(bin * trialsInBin, last)]!),
    heights: Float32Array.from(counts, (count, bin) => count / Math.min(trialsInBin, last + 1 - bin * trialsInBin)),
  };
}

/** Reduces a beam to what its plots need. It does not depend on the scores, so it serves any model. */
export function plotData(core: Core, pulses: Pulses): PlotData {
  const { events, trialDms, sweepSPerDm, bins } = pulses;
  if (events.snr.length === 0) return emptyPlotData();
  const trialsInBin = Math.ceil(trialDms.length / DM_BINS);
  const thinned = thinEvents(core, pulses, {
    backgroundPoints: BACKGROUND_POINTS,
    pulsePoints: PULSE_POINTS,
    trials: trialDms.length,
    trialsInBin,
    snrEdges,
  });
  const { startTimeS, stopTimeS, background, pointStart, points } = thinned;
  return {
    events: events.snr.length,
    startTimeS,
    stopTimeS,
    background,
    snrHistogram: { edges: thinned.snrEdges, heights: Float32Array.from(thinned.snrCounts) },
    dmHistogram: dmHistogram(trialDms, trialsInBin, thinned.dmCounts),
    pointStart,
    points,
    sweepSPerDm,
    bins,
  };
}
