// What a plot shows, as plain data. The page draws it on a canvas, and both the page and Node save it as a file.

export type Range = readonly [number, number];

export interface Axis {
  /** With its unit: "Time (s)". */
  label: string;
  /** Linear unless given. "sqrt" opens up low values and, unlike "log", keeps zero. */
  scale?: "log" | "sqrt";
  /** Fits the data unless given. */
  range?: Range;
  /** Names for the positions 0, 1, 2 and so on. Only for the x axis. */
  categories?: readonly string[];
}

interface Style {
  /** Marks with a name are listed in the legend. */
  name?: string;
  /** The next colour of the palette unless given. */
  colour?: string;
}

export interface Points extends Style {
  kind: "points";
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** The diameter of all, or of each: 6. */
  sizePx?: number | ArrayLike<number>;
  shape?: "circle" | "diamond" | "triangle" | "rect";
  hollow?: boolean;
  opacity?: number;
}

export interface Line extends Style {
  kind: "line";
  /** NaN breaks the line. */
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  dashed?: boolean;
  filled?: boolean;
  widthPx?: number;
}

/** A box for each category of the x axis: quartiles, and whiskers to the extremes. Several marks stand side by side. */
export interface Boxes extends Style {
  kind: "boxes";
  samples: readonly ArrayLike<number>[];
}

export type Mark = Points | Line | Boxes;

export interface Plot {
  title?: string;
  x: Axis;
  y: Axis;
  /** Later marks lie on top. */
  marks: readonly Mark[];
}

/** Plots in rows. Those of a row share its width equally. */
export interface Figure {
  title?: string;
  rows: readonly (readonly Plot[])[];
  /** The height of each row, against the usual: 1. */
  heights?: readonly number[];
}

export interface Size {
  widthPx: number;
  heightPx: number;
}

/** Okabe and Ito's colours, which the colour-blind can tell apart. */
export const COLOURS = {
  blue: "#0072b2",
  vermilion: "#d55e00",
  green: "#009e73",
  orange: "#e69f00",
  purple: "#cc79a7",
  sky: "#56b4e9",
  black: "#1b1f24",
  grey: "#8b939c",
} as const;
