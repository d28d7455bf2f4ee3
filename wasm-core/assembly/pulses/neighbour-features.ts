// The groups around a pulse. All of these look at a bounded stretch of time, so a slice scores as its beam would.
// Groups at the pulse's own DM count for nothing: a one-off burst must not lose by being alone.
import { Column } from "../column";
import { greater, sumLanes } from "../lanes";
import { lowerBound } from "../sort";
import { Beam, MID_BAND } from "./beam";
import { expectedSnr, NEVER_ALONE_SNR, outsideBowTiesS, timesAfter } from "./bow-tie";
import { feature } from "./feature-row";
import { GroupTable } from "./group-table";

const NEAR_S: f64 = 0.5;
const CONTEXT_S: f64 = 4;
// Bounds the work for each pulse, on each side, however dense a storm is.
const MOST_NEIGHBOURS = 64;
// Narrowband interference keeps to one line through the bow tie. So many lines are told apart.
const LINES = 12;

const lineGroups = changetype<Column<f32>>(memory.data(4 * (LINES + 1), 4));
// For four neighbours: their smears, how much later the pulse comes, and how far outside their bow ties it lies.
const placed = changetype<Column<f32>>(memory.data(48, 16));

/** How busy the time around the pulse is. */
function addCrowdFeatures(beam: Beam, table: GroupTable, place: i32, first: i32, stop: i32): void {
  const snr = f32x4.splat(table.snr[place]);
  const dm = f32x4.splat(table.dm[place]);
  const sameDm = f32x4.splat((3 * table.widthS[place]) / f32(beam.sweepSPerDm));
  const from = max(first, place - 4 * MOST_NEIGHBOURS);
  const to = min(stop, place + 4 * MOST_NEIGHBOURS);
  const nearFirst = lowerBound(table.midTimeS, from, place, table.midTimeS[place] - NEAR_S);
  const nearStop = lowerBound(table.midTimeS, place, to, table.midTimeS[place] + NEAR_S);
  let others = i32x4.splat(0), peers = others, brighter = others, near = others;
  for (let i = from; i < to; i += 4) {
    const index = i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3));
    const apart = f32x4.gt(f32x4.abs(f32x4.sub(table.dm.lanes(i), dm)), sameDm);
    const other = v128.and(apart, i32x4.lt_s(index, i32x4.splat(to)));
    const isPeer = v128.and(other, f32x4.gt(table.snr.lanes(i), f32x4.mul(snr, f32x4.splat(0.87))));
    const isNear = v128.and(i32x4.ge_s(index, i32x4.splat(nearFirst)), i32x4.lt_s(index, i32x4.splat(nearStop)));
    others = i32x4.sub(others, other);
    peers = i32x4.sub(peers, isPeer);
    brighter = i32x4.sub(brighter, v128.and(isPeer, isNear));
    near = i32x4.sub(near, v128.and(other, isNear));
  }
  feature("crowd_rate", (sumLanes(f32x4.convert_i32x4_s(others)) * f32(stop - first)) / f32(to - from) / f32(beam.trialCount));
  feature("crowd_near_share", (sumLanes(f32x4.convert_i32x4_s(near)) + 0.5) / (sumLanes(f32x4.convert_i32x4_s(others)) + 4));
  feature("crowd_peers", sumLanes(f32x4.convert_i32x4_s(peers)));
  feature("crowd_near_peers", sumLanes(f32x4.convert_i32x4_s(brighter)));
}

export function addNeighbourFeatures(beam: Beam, table: GroupTable, pulse: i32): void {
  const place = table.place[pulse];
  const snr = table.snr[place];
  const dm = table.dm[place];
  const widthS = table.widthS[place];
  const midTimeS = table.midTimeS[place];
  const sweep = f32(beam.sweepSPerDm);
  const first = lowerBound(table.midTimeS, 0, place, midTimeS - CONTEXT_S);
  const stop = lowerBound(table.midTimeS, place, table.count, midTimeS + CONTEXT_S);
  addCrowdFeatures(beam, table, place, first, stop);

  // The shadow is the brighter pulse that best explains this one as its wing.
  let shadow = place;
  let shade: f32 = 0, shadowApart: f32 = -1, linked: f32 = 0, linkedSnrs = f32x4.splat(0);
  let aligned: f32 = 0, alignedClose: f32 = 0, alignedSnr: f32 = 0, alignedEvents: f32 = 0, alike: f32 = 0, brightLow: f32 = 0;
  memory.fill(lineGroups.address(0), 0, 4 * (LINES + 1));
  const end = min(stop, place + MOST_NEIGHBOURS + 1);
  for (let four = max(first, place - MOST_NEIGHBOURS); four < end; four += 4) {
    const index = i32x4.add(i32x4.splat(four), i32x4(0, 1, 2, 3));
    const others = v128.and(i32x4.lt_s(index, i32x4.splat(end)), i32x4.ne(index, i32x4.splat(place)));
    const snrs = table.snr.lanes(four);
    const widthsS = table.widthS.lanes(four);
    const smearsS = f32x4.mul(f32x4.splat(sweep), f32x4.sub(f32x4.splat(dm), table.dm.lanes(four)));
    const latersS = f32x4.sub(f32x4.neg(timesAfter(table.midTimeS, four, midTimeS)), f32x4.mul(f32x4.splat(f32(MID_BAND)), smearsS));
    const outsides = f32x4.div(outsideBowTiesS(latersS, smearsS), f32x4.add(f32x4.splat(widthS), widthsS));
    placed.setLanes(0, smearsS);
    placed.setLanes(4, latersS);
    placed.setLanes(8, outsides);

    const inCluster = v128.and(others, i32x4.eq(table.cluster.lanes(four), i32x4.splat(table.cluster[place])));
    linked += f32(popcnt(i32x4.bitmask(inCluster)));
    linkedSnrs = f32x4.pmax(linkedSnrs, v128.and(inCluster, snrs));
    const alikeWidth = v128.and(f32x4.lt(widthsS, f32x4.splat(4 * widthS)), f32x4.lt(f32x4.splat(widthS), f32x4.mul(widthsS, f32x4.splat(4))));
    const peers = v128.and(v128.and(others, alikeWidth), f32x4.gt(f32x4.abs(smearsS), f32x4.splat(3 * widthS)));
    const inBowTie = f32x4.lt(outsides, f32x4.splat(0.7));
    alike += f32(popcnt(i32x4.bitmask(v128.and(v128.andnot(peers, inBowTie), f32x4.gt(snrs, f32x4.splat(0.75 * snr))))));

    for (let bits = i32x4.bitmask(v128.and(peers, inBowTie)); bits != 0; bits &= bits - 1) {
      const lane = ctz(bits);
      aligned++;
      alignedClose += f32(abs(placed[lane]) < 40 * widthS);
      alignedSnr = greater(alignedSnr, table.snr[four + lane]);
      alignedEvents += table.events[four + lane];
      const line = min(max(i32((-placed[4 + lane] / placed[lane]) * f32(LINES)), 0), LINES - 1);
      lineGroups[line]++;
      lineGroups[line + 1]++;
    }
    const shading = v128.andnot(others, v128.or(f32x4.gt(outsides, f32x4.splat(8)), f32x4.lt(snrs, f32x4.splat(snr))));
    for (let bits = i32x4.bitmask(shading); bits != 0; bits &= bits - 1) {
      const i = four + ctz(bits);
      const otherSnr = table.snr[i];
      const smearS = placed[i - four];
      const outside = placed[8 + i - four];
      if (table.events[i] == 1 && otherSnr >= NEVER_ALONE_SNR && smearS != 0) continue;
      if (table.dm[i] * sweep < 3 * table.widthS[i]) brightLow = greater(brightLow, otherSnr / (1 + outside));
      const explained = expectedSnr(otherSnr, table.widthS[i], smearS, widthS) / (1 + outside * outside);
      if (explained <= shade) continue;
      shade = explained;
      shadow = i;
      shadowApart = outside;
    }
  }
  placed.setLanes(0, linkedSnrs);
  const linkedSnr = greater(greater(placed[0], placed[1]), greater(placed[2], placed[3]));
  let onLine: f32 = 0;
  for (let line = 0; line <= LINES; line++) onLine = greater(onLine, lineGroups[line]);
  feature("linked_peaks", linked);
  feature("linked_snr", linkedSnr / snr);
  feature("aligned_groups", aligned);
  feature("aligned_close", alignedClose);
  feature("aligned_on_line", onLine);
  feature("aligned_line_share", onLine / (aligned + 1));
  feature("aligned_snr", alignedSnr / snr);
  feature("aligned_events", alignedEvents / table.events[place]);
  feature("alike_groups", alike);
  feature("undispersed_snr", brightLow / snr);
  const shaded = shadow != place;
  feature("shadow_share", shade / snr);
  feature("shadow_excess", snr - shade);
  feature("shadow_snr", shaded ? table.snr[shadow] / snr : 0);
  feature("shadow_boxcar", shaded ? table.widthS[shadow] / widthS : 0);
  feature("shadow_dm_apart", shaded ? (abs(dm - table.dm[shadow]) * sweep) / widthS : -1);
  feature("shadow_time_apart", shadowApart);
  feature("shadow_dm_widths", shaded ? (table.dm[shadow] * sweep) / table.widthS[shadow] : -1);
}
