import type { IdentificationService } from "../../proto/generated/pulsift/v1/identification_pb.ts";
import type { Service } from "../runtime/service.ts";
import { identifyPulses } from "./identify-pulses.ts";

export const identification: Service<typeof IdentificationService> = {
  identify: ({ beam, settings }, { core }) => ({ pulses: identifyPulses(core, beam, settings) }),
};
