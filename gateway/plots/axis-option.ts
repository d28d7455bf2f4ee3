import type { XAXisComponentOption } from "echarts";
import { type Axis, COLOURS, type Range } from "./figure.ts";

const TICK_GAP_PX = 30;

/** Where a value lies on the chart's own axis, which knows no square roots. NaN where it has no place. */
export function toChart({ scale }: Axis, value: number): number {
  if (scale === "log") return value > 0 ? value : Number.NaN;
  return scale === "sqrt" ? Math.sqrt(Math.max(value, 0)) : value;
}

export function fromChart({ scale }: Axis, value: number): number {
  return scale === "sqrt" ? Math.max(value, 0) ** 2 : value;
}

/** Round values that lie about evenly on a square-root scale. */
function sqrtTicks([low, high]: Range, lengthPx: number): number[] {
  const gap = ((Math.sqrt(high) - Math.sqrt(low)) * Math.max(TICK_GAP_PX, lengthPx / 16)) / lengthPx;
  const ticks = low === 0 ? [0] : [];
  for (let last = low === 0 ? 0 : Math.sqrt(low) - gap / 2; gap > 0; last = Math.sqrt(ticks.at(-1)!)) {
    const [from, to] = [(last + gap) ** 2, (last + 1.9 * gap) ** 2];
    const decade = 10 ** Math.ceil(Math.log10(to));
    const steps = Array.from({ length: 36 }, (_, i) => decade / 10 ** Math.floor(i / 3) / [1, 2, 5][i % 3]!);
    const tick = steps.map((step) => Math.ceil(from / step) * step).find((value) => value <= to);
    if (tick === undefined || tick > high) break;
    ticks.push(tick);
  }
  return ticks;
}

/** An axis of `lengthPx`, whose title stands `titleGapPx` away. */
export function axisOption(axis: Axis, lengthPx: number, titleGapPx: number): XAXisComponentOption {
  const line = { show: true, lineStyle: { color: COLOURS.grey } };
  const label = { color: COLOURS.black, hideOverlap: true };
  const common = {
    name: axis.label,
    nameLocation: "middle",
    nameGap: titleGapPx,
    nameMoveOverlap: false,
    nameTextStyle: { color: COLOURS.black },
    axisLine: { ...line, onZero: false },
  } as const;
  if (axis.categories) {
    const width = lengthPx / axis.categories.length - 4;
    const axisLabel = { ...label, interval: 0, width, overflow: "break" } as const;
    return { ...common, type: "category", data: [...axis.categories], axisLabel };
  }

  const { range, scale } = axis;
  const ticks =
    scale === "sqrt" && range ? { customValues: sqrtTicks(range, lengthPx).map((tick) => toChart(axis, tick)) } : {};
  const rounded = (value: number) => Number(fromChart(axis, value).toPrecision(10));
  // The ends of a given range are seldom round, and their labels would crowd the others.
  const isRound = (end: number) =>
    scale === "log" ? Number.isInteger(Math.log10(end)) : Number(end.toPrecision(1)) === end;
  const showsEnd = (end: number | undefined) => (end === undefined || isRound(end)) && undefined;
  return {
    ...common,
    ...(scale === "log" ? { type: "log" } : { type: "value", scale: true }),
    ...(range && { min: toChart(axis, range[0]), max: toChart(axis, range[1]) }),
    splitNumber: Math.max(3, Math.round(lengthPx / 56)),
    splitLine: { show: scale !== "sqrt", lineStyle: { color: "#eceff2" } },
    axisTick: { ...line, ...ticks },
    axisLabel: {
      ...label,
      ...ticks,
      ...(scale !== "sqrt" && { showMinLabel: showsEnd(range?.[0]), showMaxLabel: showsEnd(range?.[1]) }),
      formatter(value: number) {
        const size = Math.abs(rounded(value));
        return size >= 1e5 || (size > 0 && size < 1e-4) ? rounded(value).toExponential() : String(rounded(value));
      },
    },
  } as XAXisComponentOption;
}
