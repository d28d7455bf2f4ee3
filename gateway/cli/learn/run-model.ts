import { describeModel } from "../../../services/classification/describe-model.ts";
import { exportForest } from "../../../services/classification/ml-random-forest/export-forest.ts";
import { writeWhole } from "../../formats/write-whole.ts";
import type { ModelFlags } from "../commands/model.ts";
import { printable, tell } from "../messages.ts";
import { spareInputs } from "../spare-inputs.ts";
import { textTable } from "../text-table.ts";
import { openModel } from "./open-model.ts";

/** The `model` command. */
export async function runModel(path: string | undefined, flags: ModelFlags): Promise<void> {
  const model = await openModel(path);
  const { learner, features, classes, positive, settings, seed } = model;
  if (flags.export !== undefined) {
    spareInputs(flags.export, [path]);
    await writeWhole(flags.export, JSON.stringify(exportForest(model)));
    const numbered = classes.map((name, k) => `${k} for ${name}`);
    return tell(
      `Wrote ${flags.export}. It takes the columns ${features.join(", ")}, and answers ${numbered.join(", ")}.`,
    );
  }
  const { importances, text } = await describeModel(model, flags.trees ?? false);
  const facts = [
    ["learner", learner],
    ["classes", classes.join(", ")],
    ["positive", positive.join(", ")],
    [
      "settings",
      Object.entries({ ...settings, seed })
        .map(([name, value]) => `${name}=${value}`)
        .join(" "),
    ],
    ...(importances.length > 0 ? [] : [["features", features.join(", ")]]),
  ];
  const parts = [textTable(facts, [1])];
  if (importances.length > 0)
    parts.push(
      textTable([["feature", "importance"], ...importances.map(({ name, merit }) => [name, merit.toFixed(4)])]),
    );
  if (text !== "") parts.push(`${text.split("\n").map(printable).join("\n")}\n`);
  process.stdout.write(parts.join("\n"));
}
