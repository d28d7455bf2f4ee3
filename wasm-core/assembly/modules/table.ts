export { mark, release, take } from "../arena";
export { scanCells, setDialect } from "../table/scan-cells";
