import { sep } from "node:path";

interface Placed {
  name: string;
  folder: string;
}

/** Makes the names unique. Those that share one get as many of their folders in front as tell them apart. */
export function nameBeams(beams: readonly Placed[]): string[] {
  const alike = new Map<string, Set<string>>();
  for (const { name, folder } of beams) alike.set(name, (alike.get(name) ?? new Set()).add(folder));
  const lastFolders = (folder: string, count: number) => folder.split(sep).filter(Boolean).slice(-count).join("/");
  const depths = new Map<string, number>();
  for (const [name, folders] of alike) {
    if (folders.size === 1) continue;
    let depth = 1;
    while (new Set([...folders].map((folder) => lastFolders(folder, depth))).size < folders.size) depth++;
    depths.set(name, depth);
  }
  const taken = new Set<string>();
  return beams.map(({ name, folder }) => {
    const placed = depths.has(name) ? `${lastFolders(folder, depths.get(name)!)}/${name}` : name;
    // Within one folder, a survey's key can spell another file's name.
    let unique = placed;
    for (let copy = 2; taken.has(unique); copy++) unique = `${placed}~${copy}`;
    taken.add(unique);
    return unique;
  });
}
