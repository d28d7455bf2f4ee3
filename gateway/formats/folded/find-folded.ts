import { join } from "node:path";
import { type Notices, walk } from "../events/walk.ts";
import { foldedFormat } from "./format-of.ts";

/** Lists the folded candidates that `paths` name or hold, each once. A file that is named is listed whatever it is. */
export function findFolded(paths: readonly string[], ignored: string | undefined, notices: Notices): string[] {
  const found: string[] = [];
  for (const { path, files, named, isWhole } of walk(paths, ignored, notices)) {
    const wanted = isWhole ? files : files.filter((name) => named.has(name));
    const stem = (name: string) => name.replace(/(\.bestprof)?(\.gz)?$/i, "");
    const cubes = new Set(wanted.filter((name) => foldedFormat(name) === "pfd").map(stem));
    for (const name of wanted) {
      const [file, format] = [join(path, name), foldedFormat(name)];
      if (named.has(name)) found.push(file);
      else if (!format || name.startsWith("._")) notices.skip(file, "not a folded candidate");
      else if (format === "bestprof" && cubes.has(stem(name))) notices.skip(file, "its .pfd is read instead");
      else found.push(file);
    }
  }
  return found;
}
