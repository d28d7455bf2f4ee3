import { METHODS } from "../../../services/clustering/settings.ts";
import { mean, variance } from "../../../services/domain/moments.ts";
import { rowCount } from "../../../services/domain/table.ts";
import { type ProtocolResult, runProtocol } from "../../pipeline/protocol.ts";
import type { ProtocolFlags } from "../commands/protocol.ts";
import { inFile } from "../in-file.ts";
import { openLabelled } from "../learn/open-labelled.ts";
import { counted, tell } from "../messages.ts";
import { createProgress } from "../progress.ts";
import { textTable } from "../text-table.ts";
import { openCaller } from "./open-caller.ts";
import { settingsOfFlags } from "./parameter-flags.ts";

type Draw = ProtocolResult["draws"][number];
type Results = [method: string, result: ProtocolResult][];

/** For each heading, its figures: the label, the name in JSON, the field and the decimals. */
const FIGURES: Record<string, [string, string, keyof Draw, number][]> = {
  "As the paper counts, known pulsars included": [
    ["precision", "precision", "precision", 3],
    ["recall", "recall", "recall", 3],
    ["F1", "f1", "f1", 3],
  ],
  "Hidden pulsars alone": [
    ["found", "found", "found", 1],
    ["false alarms", "false_alarms", "falseAlarms", 1],
    ["precision", "hidden_precision", "hiddenPrecision", 3],
    ["found in the top 200", "found_in_top_200", "foundInTop200", 1],
    ["average precision", "average_precision", "averagePrecision", 3],
  ],
};

const valuesOf = (draws: Draw[], key: keyof Draw) => Float64Array.from(draws, (draw) => draw[key]);

function asJson(results: Results): string {
  const figures = Object.values(FIGURES).flat();
  const meansOf = (draws: Draw[]) =>
    Object.fromEntries(figures.map(([, name, key]) => [name, mean(valuesOf(draws, key))]));
  const { known, hidden, pool } = results[0]![1];
  const methods = results.map(([method, { draws }]) => [
    method,
    { ...meansOf(draws), draws: draws.map((draw) => meansOf([draw])) },
  ]);
  return `${JSON.stringify({ known, hidden, pool, ...Object.fromEntries(methods) }, undefined, 2)}\n`;
}

function asText(results: Results): string {
  const cells = (key: keyof Draw, decimals: number) =>
    results.map(([, { draws }]) => {
      const values = valuesOf(draws, key);
      return `${mean(values).toFixed(decimals)} ± ${Math.sqrt(variance(values)).toFixed(decimals)}`;
    });
  const rows = Object.entries(FIGURES).flatMap(([heading, figures]) => [
    [heading, ...results.map(([method]) => method)],
    ...figures.map(([label, , key, decimals]) => [`  ${label}`, ...cells(key, decimals)]),
  ]);
  const { known, hidden, pool, draws } = results[0]![1];
  const setUp = `${counted(known, "known pulsar")}, and ${hidden} hidden among ${pool} candidates`;
  return `${setUp}. Mean ± sd of ${counted(draws.length, "draw")}.\n${textTable(rows)}`;
}

/** The `protocol` command. */
export async function printProtocol(path: string, flags: ProtocolFlags): Promise<void> {
  const { file, table, use } = await openLabelled(path, flags);
  const { known, draws, seed } = flags;
  const { call, lanes, close } = await openCaller(flags, rowCount(table) * (draws ?? Number.POSITIVE_INFINITY));
  const results: Results = [];
  try {
    for (const method of flags.method ? [flags.method] : METHODS) {
      const progress = createProgress(`blocks, ${method}`);
      const request = { table, use, known, draws, seed, settings: settingsOfFlags({ ...flags, method }) };
      const result = await inFile(file, () =>
        runProtocol(request, call, { lanes, onBlock: (_, index, count) => progress.update(index + 1, count) }),
      ).finally(progress.end);
      results.push([method, result]);
    }
  } finally {
    await close();
  }
  tell(...results[0]![1].notes);
  process.stdout.write((flags.json ? asJson : asText)(results));
}
