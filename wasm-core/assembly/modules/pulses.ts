export { mark, release, take } from "../arena";
