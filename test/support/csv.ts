import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";

/** A CSV file's rows as objects of texts. */
export const readRows = (path) => parse(readFileSync(path), { columns: true });
