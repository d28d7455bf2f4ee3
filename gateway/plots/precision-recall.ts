import type { Evaluation } from "../../services/classification/evaluate.ts";
import { COLOURS, type Figure } from "./figure.ts";

/** Precision against recall, with the point that the threshold gives. */
export function precisionRecallFigure(evaluation: Evaluation, title: string, threshold: number): Figure {
  const { curveRecall, curvePrecision, averagePrecision, recall, precision, f1 } = evaluation;
  // In steps, as average precision counts it: a straight line between points promises what no threshold gives.
  const x = [...curveRecall].flatMap((stop, i) => [curveRecall[i - 1] ?? 0, stop]);
  const y = [...curvePrecision].flatMap((value) => [value, value]);
  return {
    title,
    rows: [
      [
        {
          x: { label: "Recall", range: [0, 1] },
          y: { label: "Precision", range: [0, 1] },
          marks: [
            { kind: "line", name: `average precision ${averagePrecision.toFixed(3)}`, x, y, colour: COLOURS.blue },
            {
              kind: "points",
              name: `threshold ${threshold}: F1 ${f1.toFixed(3)}`,
              x: [recall],
              y: [precision],
              sizePx: 10,
              colour: COLOURS.vermilion,
            },
          ],
        },
      ],
    ],
  };
}
