export { checkpoint, mark, release, take } from "../arena";
export { seedRandom } from "../random";
export { addBurst } from "../simulation/add-burst";
export { addRow, sumFourRows } from "../simulation/add-rows";
export { findEvents } from "../simulation/find-events";
export { addRedNoise, coarsenNoise, fillNoise } from "../simulation/noise";
export { normalise } from "../simulation/normalise";
