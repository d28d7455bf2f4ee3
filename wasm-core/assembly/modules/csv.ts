export { mark, release, take } from "../arena";
export { formatRows } from "../csv/format-rows";
