import type { Command } from "commander";

export interface CatalogFlags {
  catalog?: string | false;
}

export function addCatalogOptions(command: Command): void {
  command
    .option(
      "--catalog <file>",
      "known sources: psrcat.db, ATNF's export or a CSV (default: $PRESTO/lib/psr_catalog.txt)",
    )
    .option("--no-catalog", "do not use PRESTO's catalogue");
}
