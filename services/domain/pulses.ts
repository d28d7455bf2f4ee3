import type * as pb from "../../proto/generated/pulsift/v1/identification_pb.ts";
import type { Plain } from "./plain.ts";

export type Pulses = Plain<pb.Pulses>;
export type FaintGroups = Plain<pb.FaintGroups>;
export type EventCounts = Plain<pb.EventCounts>;
export type IdentifySettings = Plain<pb.IdentifySettings>;
