import { LEAF, type Trees } from "../../../wasm-core/src/trees/trees.ts";
import { invalid } from "../../domain/error.ts";
import { ascends } from "../../domain/sorted.ts";
import { type Parameters, type Shape, storedArray } from "../learner.ts";

export function checkStarts(name: string, starts: Uint32Array, total: number): void {
  if (starts[0] !== 0 || starts.at(-1) !== total || starts.some((start, i) => i > 0 && start < starts[i - 1]!))
    throw invalid(`parameters.${name}: does not rise from 0 to ${total}`);
}

function isTree(nodes: Int32Array, start: number, end: number, cuts: number): boolean {
  let reached = start + 1;
  let i = start;
  for (; i < reached && i < end; i++) {
    const cut = nodes[i]!;
    if (cut < LEAF || cut >= cuts) return false;
    if (cut !== LEAF) reached += 2;
  }
  return i === end && reached === end;
}

/** The trees among a model file's parameters, checked so that they can be walked. */
export function validateTrees(parameters: Parameters, { features, classes }: Shape): Trees {
  const cutStart = storedArray(parameters, "cutStart", Uint32Array, features + 1);
  const cuts = storedArray(parameters, "cuts", Float32Array);
  const treeStart = storedArray(parameters, "treeStart", Uint32Array);
  const nodes = storedArray(parameters, "nodes", Int32Array);
  const count = treeStart.length - 1;
  checkStarts("cutStart", cutStart, cuts.length);
  checkStarts("treeStart", treeStart, nodes.length);
  if (count < 1) throw invalid("parameters.treeStart: there is no tree");
  for (let feature = 0; feature < features; feature++)
    if (!ascends(cuts, cutStart[feature]!, cutStart[feature + 1]!))
      throw invalid(`parameters.cuts: those of feature ${feature} do not ascend`);
  for (let tree = 0; tree < count; tree++)
    if (!isTree(nodes, treeStart[tree]!, treeStart[tree + 1]!, cuts.length))
      throw invalid(`parameters.nodes: those of tree ${tree} do not form a tree`);
  const leaves = storedArray(parameters, "leaves", Float32Array, ((nodes.length + count) / 2) * classes);
  return { cutStart, cuts, treeStart, nodes, leaves };
}
