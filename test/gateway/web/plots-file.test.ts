import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { labelsOf, readLabelTable } from "../../../gateway/formats/labels.ts";
import { cbor } from "../../../gateway/web/cbor.ts";
import { entriesOf, idsOf } from "../../../gateway/web/entries.ts";
import { figureOfCandidate } from "../../../gateway/web/part-figures.ts";
import { openPlots } from "../../../gateway/web/plots-file.ts";
import { thinPart } from "../../../gateway/web/thin-part.ts";
import { createPlotsWriter } from "../../../gateway/web/write-plots.ts";
import { emptyPlotData } from "../../../services/domain/plot-data.ts";
import { scratchFolders } from "../../support/scratch.ts";

const folder = scratchFolders();
const STORED = join(import.meta.dirname, "../../stored");
const sample = openPlots(join(STORED, "plots-v1"));

test("stored plot data and labels of version 1 still open", async () => {
  const [best] = sample.run.best;
  const [snrPlot] = figureOfCandidate(sample.run, best, sample.part(0), sample.run.best).rows[0];
  expect(Math.max(...snrPlot.marks[1].y)).toBe(best.snr);
  expect(snrPlot.marks.map(({ name }) => name)).toContain("fit");
  expect(labelsOf(await readLabelTable(join(STORED, "labels-v1.csv"))).get(best.id)).toBe("burst");
});

test("newer or damaged plot data is refused by name", () => {
  const bytes = readFileSync(join(STORED, "plots-v1/plots.cbor"));
  const newer = Buffer.from(bytes);
  newer[bytes.lastIndexOf("version") + "version".length] = 2;
  for (const [content, cause] of [
    [newer, "plots.cbor: plot data of version 2"],
    [bytes.subarray(0, -100), "plots.cbor: damaged"],
    ["", "plots.cbor: damaged"],
  ]) {
    const out = folder();
    writeFileSync(join(out, "plots.cbor"), content);
    expect(() => openPlots(out)).toThrow(cause);
  }
});

test("thinning leaves the plot of a candidate that it keeps as it was", () => {
  const part = sample.part(0);
  const entries = entriesOf(part, 0);
  const thinned = thinPart(part, new Set([entries.at(-1).id]), Number.POSITIVE_INFINITY);
  expect(thinned.beam.plots.points.dm.length).toBeLessThan(part.beam.plots.points.dm.length);
  expect(figureOfCandidate(sample.run, entries.at(-1), thinned, entries)).toEqual(
    figureOfCandidate(sample.run, entries.at(-1), part, entries),
  );
  expect(figureOfCandidate(sample.run, entries[0], thinned, entries)).toBeUndefined();
});

test("a large run lists and draws its best candidates, wherever they come, and stores all", () => {
  const out = folder();
  const writer = createPlotsWriter(out);
  for (let beam = 0; beam < 60; beam++) {
    const ids = Array.from({ length: 1000 }, (_, row) => `${beam}_${row}`);
    const columns = [
      { name: "id", texts: ids },
      { name: "score", numbers: Float64Array.from(ids.keys(), (row) => (60 * row + beam) / 1e6) },
      { name: "accepted", texts: ids.map((id) => String(id === "59_0")) },
    ];
    writer.add(String(beam), { columns, beam: { plots: emptyPlotData(), pulse: new Uint32Array(1000) } });
  }
  writer.finish({ kind: "pulses", title: "", threshold: 0.5, sources: [], figures: [] });

  const blocks = readFileSync(join(out, "report.html"), "latin1").matchAll(/application\/cbor" id="[^"]*">([^<]*)/g);
  const [{ best }, ...parts] = [...blocks].map(([, base64]) => cbor.decode(Buffer.from(base64, "base64")));
  expect([best.length, best[0].id, best[1].id, best.at(-1).score]).toEqual([20_000, "59_0", "59_999", 0.040001]);
  expect(new Set(parts.flatMap(idsOf))).toEqual(new Set(best.slice(0, 3000).map(({ id }) => id)));
  expect(idsOf(openPlots(out).part(59)).length).toBe(1000);
});
