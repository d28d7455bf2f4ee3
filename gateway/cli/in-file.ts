import { PulsiftError } from "../../services/domain/error.ts";
import type { TableFile } from "../formats/table/read-table.ts";

/** Runs a step that knows the table but not its file, and names the file in its errors. */
export async function inFile<Result>({ label }: TableFile, step: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof PulsiftError ? new PulsiftError(error.code, `${label}: ${error.message}`) : error;
  }
}
