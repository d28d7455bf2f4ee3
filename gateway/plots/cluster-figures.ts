import type { Ranking } from "../../services/clustering/cluster.ts";
import { selectClusters } from "../../services/clustering/tally.ts";
import { COLOURS, type Figure, type Points } from "./figure.ts";

const MOST_POINTS = 6000;
const { black, grey, vermilion, ...OTHERS } = COLOURS;
const CLUSTER_COLOURS = [...Object.values(OTHERS), vermilion];
const [RHO, DELTA] = ["Density, rho (0 to 1)", "Distance to a denser row, delta (0 to 1)"];

type Style = Omit<Points, "kind" | "x" | "y">;

function scatter(x: Float64Array, y: Float64Array, rows: number[], style: Style): Points {
  const step = Math.ceil(rows.length / MOST_POINTS);
  const shown = rows.filter((_, i) => i % step === 0);
  return { kind: "points", x: shown.map((row) => x[row]!), y: shown.map((row) => y[row]!), sizePx: 3, ...style };
}

/** The rows of the detailed block, by what they are. */
function sortRows({ detail: { poolRows, block }, accepted }: Ranking) {
  const rows = [...block.rho.keys()];
  const knownCount = rows.length - poolRows.length;
  const isAccepted = (row: number) => accepted[poolRows[row - knownCount]!];
  const pool = rows.slice(knownCount);
  return {
    rows,
    known: rows.slice(0, knownCount),
    accepted: pool.filter(isAccepted),
    rejected: pool.filter((row) => !isAccepted(row)),
  };
}

function verdicts(ranking: Ranking, x: Float64Array, y: Float64Array): Points[] {
  const { known, accepted, rejected } = sortRows(ranking);
  return [
    scatter(x, y, rejected, { name: "Rejected", colour: grey, opacity: 0.6 }),
    scatter(x, y, known, { name: "Known pulsars", colour: COLOURS.blue, opacity: 0.6 }),
    scatter(x, y, accepted, { name: "Accepted", colour: vermilion, shape: "triangle", sizePx: 7 }),
  ];
}

/** Each row's rho against its delta, with the peaks that the cuts chose as centres. */
export function decisionGraphFigure(
  ranking: Ranking,
  { block, deltaMin }: { block: number; deltaMin: number },
): Figure {
  const { rho, delta, centreRow } = ranking.detail.block;
  const centres = { name: "Centres", colour: black, shape: "diamond", hollow: true, sizePx: 10 } as const;
  const marks = [
    ...verdicts(ranking, rho, delta),
    scatter(rho, delta, [...centreRow], centres),
    {
      kind: "line",
      name: "Least delta of a peak",
      x: [0, 1],
      y: [deltaMin, deltaMin],
      colour: black,
      dashed: true,
      widthPx: 1,
    } as const,
  ];
  const axis = (label: string) => ({ label, scale: "sqrt", range: [0, 1] }) as const;
  return { title: `Decision graph of block ${block}`, rows: [[{ x: axis(RHO), y: axis(DELTA), marks }]] };
}

/** The block on its two widest axes: by cluster, and by verdict. */
export function clustersFigure(ranking: Ranking, { block: index, share }: { block: number; share: number }): Figure {
  const { axes, block } = ranking.detail;
  const [x, y = new Float64Array(block.rho.length)] = axes as [Float64Array, Float64Array?];
  const selected = selectClusters(block, share);
  // Clusters that follow each other along the widest axis differ in colour.
  const alongX = [...block.size.keys()].map((cluster) => ({ cluster, at: x[block.cluster.indexOf(cluster)] ?? 0 }));
  const shade = new Map(
    alongX.sort((a, b) => a.at - b.at).map(({ cluster }, i) => [cluster, i % CLUSTER_COLOURS.length]),
  );
  const { rows } = sortRows(ranking);
  const byCluster = CLUSTER_COLOURS.map((colour, i) => {
    const members = rows.filter((row) => shade.get(block.cluster[row]!) === i);
    return scatter(x, y, members, { colour });
  });
  const plane = { x: { label: "First principal axis" }, y: { label: "Second principal axis" } };
  const counts = `${selected.length} clusters, ${selected.filter(Boolean).length} of them selected`;
  return {
    title: `Clusters of block ${index}`,
    rows: [
      [
        { ...plane, title: counts, marks: byCluster },
        { ...plane, title: "Known pulsars and candidates", marks: verdicts(ranking, x, y) },
      ],
    ],
  };
}
