import { LEAF, startsOf, type Trees } from "../../../wasm-core/src/trees/trees.ts";

/** A number for each class. */
export interface Leaf {
  values: ArrayLike<number>;
}

/** A row goes left if its feature is at most the threshold, taken as a 32-bit float. */
export interface Branch {
  feature: number;
  threshold: number;
  left: TreeNode;
  right: TreeNode;
}

/** A tree as linked objects, for building and printing. `Trees` is the form that is stored and scored. */
export type TreeNode = Leaf | Branch;

function byLevel(root: TreeNode): TreeNode[] {
  const nodes = [root];
  for (const node of nodes) if ("left" in node) nodes.push(node.left, node.right);
  return nodes;
}

export function flattenTrees(roots: readonly TreeNode[], features: number): Trees {
  const trees = roots.map(byLevel);
  const nodes = trees.flat();
  const used = Array.from({ length: features }, () => new Set<number>());
  for (const node of nodes) if ("left" in node) used[node.feature]!.add(Math.fround(node.threshold));
  const cuts = used.map((set) => [...set].sort((a, b) => a - b));
  const cutStart = startsOf(cuts);
  const places = cuts.map((list, feature) => new Map(list.map((cut, i) => [cut, cutStart[feature]! + i])));
  return {
    cutStart,
    cuts: Float32Array.from(cuts.flat()),
    treeStart: startsOf(trees),
    nodes: Int32Array.from(nodes, (node) =>
      "left" in node ? places[node.feature]!.get(Math.fround(node.threshold))! : LEAF,
    ),
    leaves: Float32Array.from(nodes.flatMap((node) => ("left" in node ? [] : Array.from(node.values)))),
  };
}

export function linkTrees({ cutStart, cuts, treeStart, nodes, leaves }: Trees, classes: number): TreeNode[] {
  const featureOf = new Uint32Array(cuts.length);
  for (let feature = 0; feature + 1 < cutStart.length; feature++)
    featureOf.fill(feature, cutStart[feature], cutStart[feature + 1]);
  const roots: TreeNode[] = [];
  // Backwards, so that children are made before their parents.
  let leafEnd = leaves.length;
  for (let tree = treeStart.length - 2; tree >= 0; tree--) {
    const tests = nodes.subarray(treeStart[tree], treeStart[tree + 1]);
    const linked = new Array<TreeNode>(tests.length);
    let child = tests.length;
    for (let i = tests.length - 1; i >= 0; i--) {
      const cut = tests[i]!;
      if (cut === LEAF) {
        linked[i] = { values: leaves.subarray(leafEnd - classes, leafEnd) };
        leafEnd -= classes;
      } else {
        child -= 2;
        linked[i] = {
          feature: featureOf[cut]!,
          threshold: cuts[cut]!,
          left: linked[child]!,
          right: linked[child + 1]!,
        };
      }
    }
    roots.push(linked[0]!);
  }
  return roots.reverse();
}
