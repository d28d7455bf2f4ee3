import type { SimulationService } from "../../proto/generated/pulsift/v1/simulation_pb.ts";
import type { Service } from "../runtime/service.ts";
import { simulateBeam } from "./simulate-beam.ts";

export const simulation: Service<typeof SimulationService> = {
  simulateBeam: ({ recipe }, { core, checkpoint }) => simulateBeam(core, recipe, checkpoint),
};
