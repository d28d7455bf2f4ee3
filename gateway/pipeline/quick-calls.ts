import type { DescMethod } from "@bufbuild/protobuf";

const QUICK = new Set([
  "sift",
  "siftStream",
  "identify",
  "describePulses",
  "describeFolded",
  "scoreCandidates",
  "findSources",
  "compareBeams",
  "linkSources",
  "matchCatalog",
  "classify",
]);

/** Whether a small request means little work. It does not for simulating or training, so those take no quick lane. */
export function isQuickWhenSmall(method: DescMethod): boolean {
  return QUICK.has(method.localName);
}
