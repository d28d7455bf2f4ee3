import type * as pb from "../../proto/generated/pulsift/v1/simulation_pb.ts";
import type { Plain } from "../domain/plain.ts";

export type Recipe = Plain<pb.Recipe>;
export type PlanSegment = Plain<pb.PlanSegment>;
export type InjectedPulse = Plain<pb.InjectedPulse>;
export type Interference = Plain<pb.Interference>;
export type TruePulse = Plain<pb.TruePulse>;
export type SimulatedBeam = Plain<pb.SimulateBeamResponse>;

/** A recipe with only what is in `given`. */
export function createRecipe(given: Partial<Recipe> = {}): Recipe {
  return { ...given, plan: given.plan ?? [], pulses: given.pulses ?? [], interference: given.interference ?? [] };
}
