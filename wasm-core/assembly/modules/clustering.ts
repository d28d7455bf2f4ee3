export { mark, release, take } from "../arena";
export { decisionGraph } from "../clustering/decision-graph";
export { kMeans } from "../clustering/k-means";
export { distanceMatrix, kernelMatrix } from "../clustering/matrices";
export { addProducts, rotate } from "../clustering/principal-axes";
export { softScore } from "../clustering/soft-score";
export { tameColumn } from "../clustering/tame-column";
