import type { C45Settings } from "../../../wasm-core/src/learners/grow-c45.ts";
import type { Setting } from "../../domain/settings.ts";

export const C45_SETTINGS: Record<keyof C45Settings, Setting> = {
  minRows: { default: 2, min: 1, max: 1_000_000, whole: true, help: "the fewest rows on each side of a test" },
  confidence: { default: 0.25, min: 0.000001, max: 0.5, help: "the confidence for pruning; lower prunes more" },
};
