import { checkpoint } from "../arena";
import { Column } from "../column";
import { sumLanes } from "../lanes";
import { Beam, record } from "./beam";
import { Groups } from "./collect-groups";
import { createProfile, fillProfile, Profile } from "./profile";

export const DOWN: u32 = 0;
export const FLAT: u32 = 1;
export const UP: u32 = 2;

/** D-RAPID's bins, each a straight line through part of a profile. Group i owns those from start[i] to start[i + 1]. */
@unmanaged
export class Bins {
  start: Column<i32>;
  startDm: Column<f32>;
  stopDm: Column<f32>;
  startSnr: Column<f32>;
  stopSnr: Column<f32>;
  trend: Column<u32>;
}

/** The points in a bin, for a cluster of `events` events. */
export function binSize(events: i32, weight: f64): i32 {
  return events < 12 ? 1 : max(i32(min(weight * sqrt(f64(events)), 1e9)), 1);
}

/** Fits `points` points from `first` by least squares, and writes the line as bin `bin`. */
function fitBin(profile: Profile, first: i32, points: i32, threshold: f32, bins: Bins, bin: i32): void {
  const startDm = profile.dm[first];
  const startSnr = profile.snr[first];
  let x = f32x4.splat(0), y = x, xx = x, xy = x;
  for (let i = 0; i < points; i += 4) {
    // Measured from the first point, so that single precision holds at any DM.
    const inside = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(points - i));
    const dm = v128.and(f32x4.sub(profile.dm.lanes(first + i), f32x4.splat(startDm)), inside);
    const snr = v128.and(f32x4.sub(profile.snr.lanes(first + i), f32x4.splat(startSnr)), inside);
    x = f32x4.add(x, dm);
    y = f32x4.add(y, snr);
    xx = f32x4.add(xx, f32x4.mul(dm, dm));
    xy = f32x4.add(xy, f32x4.mul(dm, snr));
  }
  const meanX = sumLanes(x) / f32(points);
  const meanY = sumLanes(y) / f32(points);
  const slope = (sumLanes(xy) - meanX * sumLanes(y)) / (sumLanes(xx) - meanX * sumLanes(x));
  const stopDm = profile.dm[first + points - 1];
  bins.startDm[bin] = startDm;
  bins.stopDm[bin] = stopDm;
  bins.startSnr[bin] = startSnr + meanY - slope * meanX;
  bins.stopSnr[bin] = bins.startSnr[bin] + slope * (stopDm - startDm);
  bins.trend[bin] = slope > threshold ? UP : slope < -threshold ? DOWN : FLAT;
}

/**
 * D-RAPID's regression loop, on the first `count` groups. `slopeThreshold` is in S/N per unit of DM or, if
 * `scaleFree`, in shares of the peak S/N per width of the pulse.
 */
export function fitBins(beam: Beam, groups: Groups, count: i32, weight: f64, slopeThreshold: f32, scaleFree: bool): Bins {
  let most = 0;
  for (let group = 0; group < count; group++) {
    const events = groups.start[group + 1] - groups.start[group];
    most += events / binSize(events, weight);
  }
  const bins = record<Bins>();
  bins.start = Column.take<i32>(count + 1);
  bins.startDm = Column.take<f32>(most);
  bins.stopDm = Column.take<f32>(most);
  bins.startSnr = Column.take<f32>(most);
  bins.stopSnr = Column.take<f32>(most);
  bins.trend = Column.take<u32>(most);
  const profile = createProfile(beam);
  let bin = 0;
  for (let group = 0; group < count; group++) {
    bins.start[group] = bin;
    fillProfile(beam, groups, group, profile);
    const peak = groups.peak[group];
    const scale: f32 = scaleFree ? (beam.snr[peak] * f32(beam.sweepSPerDm)) / beam.widthS[peak] : 1;
    const size = binSize(groups.start[group + 1] - groups.start[group], weight);
    // A bin of one point is the line to the next point.
    const points = max(size, 2);
    for (let first = 0; first + points <= profile.count; first += size) fitBin(profile, first, points, slopeThreshold * scale, bins, bin++);
    if (group % 256 == 0) checkpoint();
  }
  bins.start[count] = bin;
  return bins;
}
