import { precisionRecall, type Rates, rates } from "../../services/classification/metrics.ts";
import { bestFirst } from "../../services/clustering/accept.ts";
import type { BlockDetail, Ranking } from "../../services/clustering/cluster.ts";
import { selectClusters } from "../../services/clustering/tally.ts";

const TOP = 200;

type IsHidden = (poolRow: number) => boolean;

/** Adds up the figures as the paper does: block by block, with the known pulsars counted as successes. */
export function createPaperFigures(known: number, pulsars: number, isHidden: IsHidden, share: number) {
  const everSelected = new Set<number>();
  const blocks: Rates[] = [];
  const meanOf = (key: keyof Rates) => blocks.reduce((sum, block) => sum + block[key], 0) / blocks.length;
  return {
    add({ block, poolRows }: BlockDetail): void {
      const selected = selectClusters(block, share);
      let [found, missed, falseAlarms] = [0, 0, 0];
      for (let row = 0; row < block.cluster.length; row++) {
        const isPulsar = row < known || isHidden(poolRows[row - known]!);
        if (!selected[block.cluster[row]!]) missed += Number(isPulsar);
        else if (!isPulsar) falseAlarms++;
        else {
          found++;
          everSelected.add(row < known ? row : known + poolRows[row - known]!);
        }
      }
      blocks.push(rates(found, missed, falseAlarms));
    },
    figures: (): Rates => ({ precision: meanOf("precision"), recall: everSelected.size / pulsars, f1: meanOf("f1") }),
  };
}

/** What a person who looks at the pool would get. */
export function hiddenFigures({ score, accepted }: Ranking, isHidden: IsHidden) {
  const chosen = [...accepted.keys()].filter((row) => accepted[row]);
  const found = chosen.filter(isHidden).length;
  return {
    found,
    falseAlarms: chosen.length - found,
    hiddenPrecision: found / chosen.length || 0,
    foundInTop200: bestFirst(score).subarray(0, TOP).filter(isHidden).length,
    averagePrecision: precisionRecall(new Float32Array(score), isHidden).averagePrecision,
  };
}
