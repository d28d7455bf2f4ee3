import { checkpoint } from "../arena";
import { Column } from "../column";
import { Beam } from "./beam";
import { Groups } from "./collect-groups";
import { beginRow, MOST_FEATURES } from "./feature-row";
import { fitCurve } from "./fit-curve";
import { createGroupTable, FaintGroups } from "./group-table";
import { addNeighbourFeatures } from "./neighbour-features";
import { addPaperFeatures } from "./paper-features";
import { addProbeFeatures } from "./probe-features";
import { createProfile, fillProfile } from "./profile";
import { addPlaceFeatures, addShapeFeatures, addTrendFeatures, dmError } from "./shape-features";

const fit = changetype<Column<f32>>(memory.data(12, 4));

/** Writes each pulse's DM error, and returns the features column by column. `featureNames` then names them. */
export function describePulses(
  beam: Beam,
  pulses: Groups,
  clusterRank: Column<i32>,
  pulseRank: Column<i32>,
  binStart: Column<i32>,
  trends: Column<u32>,
  faint: FaintGroups,
  dmErrors: Column<f32>,
): Column<f64> {
  const table = Column.take<f64>(MOST_FEATURES * pulses.count);
  const around = createGroupTable(beam, pulses, clusterRank, faint);
  const profile = createProfile(beam);
  const spans = Column.take<i32>(2 * binStart[pulses.count]);
  for (let pulse = 0; pulse < pulses.count; pulse++) {
    const peak = pulses.peak[pulse];
    fillProfile(beam, pulses, pulse, profile);
    fitCurve(profile, f32(beam.sweepSPerDm), beam.widthS[peak], fit);
    dmErrors[pulse] = dmError(beam, profile);
    beginRow(table, pulse, pulses.count);
    addPaperFeatures(beam, pulses, pulse, profile, clusterRank[pulse], pulseRank[pulse], fit);
    addPlaceFeatures(beam, peak);
    addShapeFeatures(beam, peak, profile, fit);
    addTrendFeatures(trends.from(binStart[pulse]), binStart[pulse + 1] - binStart[pulse], spans);
    addProbeFeatures(beam, peak);
    addNeighbourFeatures(beam, around, pulse);
    if (pulse % 256 == 0) checkpoint();
  }
  return table;
}
