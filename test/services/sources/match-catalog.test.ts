import { expect, test } from "vitest";
import { earthSpeedTowards, fromEcliptic, toGalactic } from "../../../services/domain/sky.ts";
import { createCatalog } from "../../../services/domain/sources.ts";
import { sources } from "../../../services/sources/service.ts";
import { context } from "../../support/findings.ts";

const ENTRIES = {
  slow: { raDeg: 100, decDeg: 10, dm: 200, periodS: 1.8 },
  twice: { raDeg: 100, decDeg: 10.01, dm: 201, periodS: 3.6 },
  untimed: { raDeg: 359.99, decDeg: -40, dm: 50 },
  rough: { raDeg: 30, decDeg: 57, dm: 76, periodS: 0.3, positionErrorDeg: 1 },
  young: { raDeg: 83, decDeg: 22, dm: 57, periodS: 0.0334, periodDerivative: 4.2e-13, periodMjd: 48000 },
};
const catalog = createCatalog(Object.keys(ENTRIES));
for (const [row, entry] of Object.values(ENTRIES).entries()) {
  for (const [column, value] of Object.entries(entry)) catalog[column][row] = value;
}
const match = (seen) => sources.matchCatalog({ sightings: [seen], catalog }, context).matches[0];
const here = { raDeg: 100, decDeg: 9.95, dm: 202 };

test("gives the separation and the differences", () => {
  expect(match({ ...here, periodS: 1.8001 })).toEqual({
    name: "slow",
    basis: "position+dm+period",
    separationDeg: expect.closeTo(0.05, 9),
    dmDifference: 2,
    periodRatio: 1,
    periodDifferenceS: expect.closeTo(1e-4, 9),
  });
});

test.each([
  ["the fundamental before a harmonic", { ...here, periodS: 3.6 }, { name: "twice", periodRatio: 1 }],
  ["a harmonic", { ...here, periodS: 0.6 }, { name: "slow", periodRatio: 1 / 3 }],
  ["a simple fraction", { ...here, periodS: 2.7 }, { name: "slow", periodRatio: 1.5 }],
  ["nothing at another period", { ...here, periodS: 1.81 }, { name: "" }],
  ["nothing at another DM", { ...here, dm: 300, periodS: 1.8 }, { name: "" }],
  ["a sidelobe, by period and DM", { ...here, decDeg: 9, periodS: 1.8 }, { name: "slow" }],
  ["nothing outside the beam by DM alone", { ...here, decDeg: 9.67 }, { name: "" }],
  ["by DM alone within a wide beam", { ...here, decDeg: 9.67, radiusDeg: 0.3 }, { basis: "position+dm" }],
  [
    "an entry with no period, across 24 h",
    { raDeg: 0.01, decDeg: -40, dm: 51, periodS: 2 },
    { name: "untimed", basis: "position+dm" },
  ],
  ["a rough position", { raDeg: 30, decDeg: 57.8, dm: 76 }, { name: "rough" }],
  ["a fold with no DM", { raDeg: 100, decDeg: 10, periodS: 1.8 }, { name: "slow", basis: "position+period" }],
  ["a fold with no position", { dm: 200, periodS: 1.8001 }, { name: "slow", basis: "dm+period" }],
  ["no harmonic with no position", { dm: 200, periodS: 0.9 }, { name: "" }],
  ["nothing by period alone", { periodS: 1.8 }, { name: "" }],
  ["a pulsar that has slowed", { ...ENTRIES.young, periodS: 0.033835, mjd: 60000 }, { name: "young" }],
  ["nothing where it cannot have yet", { ...ENTRIES.young, periodS: 0.033835, mjd: 49000 }, { name: "" }],
])("matches %s", (_, seen, expected) => {
  expect(match(seen)).toMatchObject(expected);
});

test("turns between frames", () => {
  // The Crab pulsar, and the Galactic centre.
  expect(fromEcliptic(84.0976, -1.2945)).toEqual({
    raDeg: expect.closeTo(83.633, 2),
    decDeg: expect.closeTo(22.0145, 2),
  });
  expect(toGalactic({ raDeg: 83.6331, decDeg: 22.0145 })).toEqual([
    expect.closeTo(184.557, 2),
    expect.closeTo(-5.784, 2),
  ]);
  // At the equinox of September 2008, the Earth heads for 6 h and +23.4 degrees.
  expect(earthSpeedTowards({ raDeg: 90, decDeg: 23.44 }, 54731.65) * 299_792).toBeCloseTo(29.8, 1);
  expect(earthSpeedTowards({ raDeg: 0, decDeg: 0 }, 54731.65) * 299_792).toBeCloseTo(0, 0);
});
