export { mark, release, take } from "../arena";
export { discretise, prepareDiscretising } from "../prepare/discretise";
export { listNearest } from "../prepare/nearest";
export { countOneRuleHits } from "../prepare/one-rule";
