export { mark, release, take } from "../arena";
export { binValues } from "../grow/bins";
export { growBoostTree } from "../grow/boost-tree";
export { prepareSplits } from "../grow/find-split";
export { growForestTree } from "../grow/forest-tree";
export { createGrower } from "../grow/grower";
export { seedRandom } from "../random";
