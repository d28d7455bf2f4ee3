import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Refusal, refusal } from "./beam-input.ts";
import { notAFile, unreadable } from "./input-file.ts";

/** Hears of each input that gives no beam. */
export interface Notices {
  skip(input: string, reason: string): void;
  refuse(refusal: Refusal): void;
}

export interface Folder {
  /** As the user would write it. */
  path: string;
  /** The names of its files, in order. */
  files: string[];
  /** Those that the user named. */
  named: ReadonlySet<string>;
  /** False where only the named files are wanted. */
  isWhole: boolean;
}

/** The path behind all links, or nothing where there is none. */
export function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Lists each folder that `paths` name, hold or lie in, once. It leaves out the subfolder `ignored`. */
export function* walk(paths: readonly string[], ignored: string | undefined, notices: Notices): Generator<Folder> {
  const named = new Map<string, { path: string; names: Set<string> }>();
  const visited = new Set<string>();
  const ignoredReal = ignored && realPath(ignored);

  function attempt<Result>(path: string, look: () => Result): Result | undefined {
    try {
      return look();
    } catch (cause) {
      return void notices.refuse(refusal(path, unreadable(path, cause)));
    }
  }

  function* visit(path: string, real: string): Generator<Folder> {
    visited.add(real);
    const entries = attempt(path, () => readdirSync(path, { withFileTypes: true })) ?? [];
    const [files, folders]: [string[], string[]] = [[], []];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const kind: Dirent | Stats | undefined = entry.isSymbolicLink() ? followLink(join(path, entry.name)) : entry;
      // A broken link counts as a file, so that it is refused if its name promises events.
      if (!kind || kind.isFile()) files.push(entry.name);
      else if (!kind.isDirectory()) notices.skip(join(path, entry.name), "not a regular file");
      else if (entry.name.startsWith(".")) notices.skip(join(path, entry.name), "a hidden folder");
      else folders.push(join(path, entry.name));
    }
    yield { path, files, named: named.get(real)?.names ?? new Set(), isWhole: true };
    for (const folder of folders) {
      const target = realPath(folder) ?? folder;
      if (target === ignoredReal) notices.skip(folder, "the folder for results");
      else if (visited.has(target)) notices.skip(folder, "a folder that has been read under another name");
      else yield* visit(folder, target);
    }
  }

  const roots: string[] = [];
  const reals = new Map<string, string>();
  for (const path of paths) {
    const stats = attempt(path, () => statSync(path));
    if (stats?.isDirectory()) roots.push(path);
    else if (stats?.isFile()) {
      const folder = dirname(path);
      const real = reals.get(folder) ?? realPath(folder) ?? folder;
      reals.set(folder, real);
      if (!named.has(real)) named.set(real, { path: folder, names: new Set() });
      named.get(real)!.names.add(basename(path));
    } else if (stats) notices.refuse(refusal(path, notAFile(path, stats)));
  }
  for (const root of roots.sort()) {
    const real = realPath(root) ?? root;
    if (!visited.has(real)) yield* visit(root, real);
  }
  for (const [real, { path, names }] of named) {
    if (!visited.has(real)) yield { path, files: listBeside(path, names), named: names, isWhole: false };
  }
}

function followLink(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A folder may let its files be opened, but not listed. */
function listBeside(path: string, names: Set<string>): string[] {
  try {
    return [...new Set([...names, ...readdirSync(path)])].sort();
  } catch {
    return [...names].sort();
  }
}
