import { PulsiftError } from "../../services/domain/error.ts";
import { realPath } from "../formats/events/walk.ts";

/** Refuses to write `out` over one of the command's own inputs, under whatever name. */
export function spareInputs(out: string, inputs: readonly (string | undefined)[]): void {
  const target = realPath(out);
  const replaced = target && inputs.find((input) => input !== undefined && realPath(input) === target);
  if (!replaced) return;
  throw new PulsiftError("failed_precondition", `${replaced}: the result would replace it. Choose another file.`);
}
