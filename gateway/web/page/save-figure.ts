import type { Figure } from "../../plots/figure.ts";
import { renderSvg } from "../../plots/render-svg.ts";

async function rasterise(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  URL.revokeObjectURL(image.src);
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Downloads a figure, just as the command line would write it. */
export async function saveFigure(figure: Figure, format: "png" | "svg"): Promise<void> {
  const svg = new Blob([renderSvg(figure)], { type: "image/svg+xml" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(format === "svg" ? svg : await rasterise(svg));
  link.download = `${(figure.title ?? "plot").replace(/[^\w.+-]+/g, "_")}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
