import type { Catalog } from "../../services/domain/sources.ts";

/** Reads known sources from psrcat.db, ATNF's export or a CSV, for `settings.sources.catalog` and `matchCatalog`. */
export async function readCatalog(path: string): Promise<Catalog> {
  return (await import("../formats/catalog/read-catalog.ts")).readCatalog(path);
}
