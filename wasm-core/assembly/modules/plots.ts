export { mark, release, take } from "../arena";
export { countEvents, measureRanges } from "../plots/count-events";
export { gatherPoints } from "../plots/gather-points";
export { pickBackground } from "../plots/pick-background";
export { pickMembers } from "../plots/pick-members";
