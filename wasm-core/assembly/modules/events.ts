export { mark, release, take } from "../arena";
export { scanRows, setLayout } from "../events/scan-rows";
export { takeTrialRows } from "../events/take-trial-rows";
