export { mark, release, take } from "../arena";
export { scanRows, setLayout } from "../events/scan-rows";
