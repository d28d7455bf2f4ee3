import type { FeaturesService } from "../../proto/generated/pulsift/v1/features_pb.ts";
import { emptyPlotData } from "../domain/plot-data.ts";
import type { Service } from "../runtime/service.ts";
import { describePulses } from "./describe-pulses.ts";

export const features: Service<typeof FeaturesService> = {
  describePulses: async ({ pulses, plots }, { core }) => ({
    candidates: describePulses(core, pulses),
    plots: plots ? (await import("./plot-data.ts")).plotData(core, pulses) : emptyPlotData(),
  }),
  describeFolded: async ({ candidates }) => ({
    features: (await import("./describe-folded.ts")).describeFolded(candidates),
  }),
};
