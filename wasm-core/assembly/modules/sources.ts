export { mark, release, take } from "../arena";
export { searchPeriod } from "../sources/search-period";
