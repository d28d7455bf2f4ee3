import { extname } from "node:path";
import { invalid } from "../../services/domain/error.ts";
import { builtFile } from "../../wasm-core/src/built-file.ts";
import { writeWhole } from "../formats/write-whole.ts";
import type { Figure, Size } from "./figure.ts";

async function rasterise(svg: string): Promise<Uint8Array> {
  const { Resvg } = await import("@resvg/resvg-js");
  // Without a font resvg drops all text in silence, and a server may have none installed.
  const fontFiles = ["regular", "bold"].map((face) => builtFile(`${face}.ttf`));
  const font = { fontFiles, loadSystemFonts: false, defaultFontFamily: "Arimo", sansSerifFamily: "Arimo" };
  return new Resvg(svg, { font, fitTo: { mode: "zoom", value: 2 } }).render().asPng();
}

/** Saves a figure as PNG or SVG, by the path's ending. The plotting library is loaded only now. */
export async function writeFigure(path: string, figure: Figure, size?: Size): Promise<void> {
  const ending = extname(path).toLowerCase();
  if (ending !== ".png" && ending !== ".svg") throw invalid(`${path}: a plot's name must end in .png or .svg`);
  const svg = (await import("./render-svg.ts")).renderSvg(figure, size);
  await writeWhole(path, ending === ".svg" ? svg : await rasterise(svg));
}
