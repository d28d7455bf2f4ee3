import { shortFloat32 } from "../../domain/short-float.ts";
import type { Leaf, TreeNode } from "./tree-node.ts";

// Deeper levels are numbered, so that the text of a very deep tree does not grow with the square of its depth.
const DRAWN_LEVELS = 40;

/** A tree as indented tests, such as `|   snr <= 7.5: noise`. */
export function describeTree(root: TreeNode, features: readonly string[], showLeaf: (leaf: Leaf) => string): string {
  if (!("left" in root)) return showLeaf(root);
  const lines: string[] = [];
  const pending = [{ node: root as TreeNode, test: "", depth: -1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, test, depth } = next;
    if (depth >= 0) {
      const indent = "|   ".repeat(Math.min(depth, DRAWN_LEVELS)) + (depth > DRAWN_LEVELS ? `[${depth}] ` : "");
      lines.push(indent + ("left" in node ? test : `${test}: ${showLeaf(node)}`));
    }
    if (!("left" in node)) continue;
    const [name, threshold] = [features[node.feature], shortFloat32(Math.fround(node.threshold))];
    pending.push(
      { node: node.right, test: `${name} > ${threshold}`, depth: depth + 1 },
      { node: node.left, test: `${name} <= ${threshold}`, depth: depth + 1 },
    );
  }
  return lines.join("\n");
}
