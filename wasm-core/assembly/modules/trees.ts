export { mark, release, take } from "../arena";
export { softmax, toShares } from "../trees/softmax";
export { sumTrees } from "../trees/sum-trees";
