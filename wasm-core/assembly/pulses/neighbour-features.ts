// The groups around a pulse. All of these look at a bounded stretch of time, so a slice scores as its beam would.
import { Column } from "../column";
import { indices, lowerBound, sortByValue } from "../sort";
import { greater } from "../lanes";
import { Beam, record } from "./beam";
import { expectedSnr, outsideBowTieS, smearS } from "./bow-tie";
import { Groups } from "./collect-groups";
import { NONE } from "./disjoint-sets";
import { feature } from "./feature-row";

const CONTEXT_S: f64 = 2;
// Bounds the work for each pulse, on each side, however dense a storm is.
const MOST_NEIGHBOURS = 48;

/** The pulses in order of time at mid-band, and the times of the faint groups. */
@unmanaged
export class Neighbourhood {
  count: i32;
  peak: Column<i32>;
  cluster: Column<i32>;
  midTimeS: Column<f64>;
  /** Each pulse's place in that order. */
  place: Column<i32>;
  /** The number of events in the pulses before each place. */
  eventsBefore: Column<i32>;
  faintCount: i32;
  faintTimeS: Column<f64>;
}

export function createNeighbourhood(beam: Beam, pulses: Groups, clusterRank: Column<i32>, faintTimeS: Column<f64>, faintCount: i32): Neighbourhood {
  const count = pulses.count;
  const timeS = Column.take<f64>(count);
  for (let pulse = 0; pulse < count; pulse++) timeS[pulse] = beam.midTimeS(pulses.peak[pulse]);
  const order = indices(count);
  sortByValue(order, count, timeS);
  const around = record<Neighbourhood>();
  around.count = count;
  around.peak = Column.take<i32>(count);
  around.cluster = Column.take<i32>(count);
  around.midTimeS = Column.take<f64>(count);
  around.place = Column.take<i32>(count);
  around.eventsBefore = Column.zeroed<i32>(count + 1);
  around.faintCount = faintCount;
  around.faintTimeS = faintTimeS;
  for (let place = 0; place < count; place++) {
    const pulse = order[place];
    around.peak[place] = pulses.peak[pulse];
    around.cluster[place] = clusterRank[pulse];
    around.midTimeS[place] = timeS[pulse];
    around.place[pulse] = place;
    around.eventsBefore[place + 1] = around.eventsBefore[place] + pulses.start[pulse + 1] - pulses.start[pulse];
  }
  return around;
}

export function addNeighbourFeatures(beam: Beam, around: Neighbourhood, pulse: i32): void {
  const place = around.place[pulse];
  const peak = around.peak[place];
  const snr = beam.snr[peak];
  const widthS = beam.widthS[peak];
  const midTimeS = around.midTimeS[place];
  const first = lowerBound(around.midTimeS, 0, place, midTimeS - CONTEXT_S);
  const stop = lowerBound(around.midTimeS, place, around.count, midTimeS + CONTEXT_S);
  const faintFirst = lowerBound(around.faintTimeS, 0, around.faintCount, beam.timeS[peak] - CONTEXT_S);
  const faintStop = lowerBound(around.faintTimeS, faintFirst, around.faintCount, beam.timeS[peak] + CONTEXT_S);
  const ownEvents = around.eventsBefore[place + 1] - around.eventsBefore[place];
  feature("nearby_faint", f32(faintStop - faintFirst) / f32(beam.trialCount));
  feature("nearby_events", f32(around.eventsBefore[stop] - around.eventsBefore[first] - ownEvents) / f32(beam.trialCount));

  // The shadow is the brighter pulse that best explains this one as its wing.
  let shadow = NONE;
  let shade: f32 = 0, linkedSnr: f32 = 0, aligned: f32 = 0, alike: f32 = 0, linked: f32 = 0, rivalSnr: f32 = 0;
  for (let i = max(first, place - MOST_NEIGHBOURS), end = min(stop, place + MOST_NEIGHBOURS + 1); i < end; i++) {
    if (i == place) continue;
    const other = around.peak[i];
    const otherSnr = beam.snr[other];
    const otherS = beam.widthS[other];
    const outside = outsideBowTieS(beam, other, peak) / (widthS + otherS);
    if (around.cluster[i] == around.cluster[place]) {
      linked++;
      linkedSnr = greater(linkedSnr, otherSnr);
    }
    if (otherS < 3 * widthS && widthS < 3 * otherS && abs(smearS(beam, other, peak)) > 3 * widthS) {
      if (outside < 1) {
        aligned++;
        rivalSnr = greater(rivalSnr, otherSnr);
      } else if (otherSnr > 0.75 * snr) alike++;
    }
    if (outside > 8 || otherSnr < snr) continue;
    const explained = expectedSnr(beam, other, peak) / (1 + outside * outside);
    if (explained <= shade) continue;
    shade = explained;
    shadow = other;
  }
  feature("linked_peaks", linked);
  feature("linked_snr", linkedSnr / snr);
  feature("aligned_peaks", aligned);
  feature("aligned_snr", rivalSnr / snr);
  feature("alike_peaks", alike);
  const shaded = shadow != NONE;
  feature("shadow_share", shade / snr);
  feature("shadow_excess", snr - shade);
  feature("shadow_snr", shaded ? beam.snr[shadow] / snr : 0);
  feature("shadow_boxcar", shaded ? beam.widthS[shadow] / widthS : 0);
  feature("shadow_dm_apart", shaded ? abs(smearS(beam, shadow, peak)) / widthS : -1);
  feature("shadow_time_apart", shaded ? outsideBowTieS(beam, shadow, peak) / (widthS + beam.widthS[shadow]) : -1);
  feature("shadow_dm_widths", shaded ? (beam.dm[shadow] * f32(beam.sweepSPerDm)) / beam.widthS[shadow] : -1);
}
