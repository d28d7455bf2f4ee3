import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { overlay, readBeamsTable } from "../../../gateway/formats/beams-table.ts";
import { readCatalog } from "../../../gateway/formats/catalog/read-catalog.ts";
import { readRejectList } from "../../../gateway/formats/reject-list.ts";
import { createBeam, createEvents } from "../../../services/domain/beam.ts";
import { FUZZ } from "../../support/fuzz.ts";
import { scratchFolders } from "../../support/scratch.ts";

const folder = scratchFolders()();
let files = 0;
function saved(text) {
  const path = join(folder, `t${files++}`);
  writeFileSync(path, text);
  return path;
}

const PSRCAT = `#CATALOGUE 0.0
PSRB     B0100-00     abc
PSRJ     J0102-0012
RAJ      01:02:00.0   30   abc
DECJ     -00:12:36    1    abc
F0       2.0          1    abc
F1       -4E-15
PEPOCH   55000
DM       30.5         5    abc
@-----------
PSRJ     J0600+23
ELONG    90
ELAT     0
P0       1.25
@-----------
`;
const EXPORT = `#;NAME;;PSRJ;;RAJ;;;DECJ;;;F0;;;F1;;;PEPOCH;;DM;;;
;;;;;(hms);;;(dms);;;(Hz);;;(s^-2);;;(MJD);;(cm^-3pc);;;
1;B0100-00;abc;J0102-0012;abc;01:02:00.0;3.0e+00;abc;-00:12:36;1;abc;2.0;0;abc;-4E-15;0;*;55000;*;30.5;0.5;abc;
2;J0600+23;abc;J0600+23;abc;06:00;0;abc;+23:26.357;0;abc;0.8;0;abc;*;0;*;*;*;*;0;*;
`;
const TABLE = `Name,RA,Dec,DM,Period (ms),Pdot,Pepoch,RA_err
J0102-0012,01:02:00.0,-00:12:36,30.5,500,1e-15,55000,00:00:03
J0600+23,90,23.4393,--,1250,--,--,--
`;

describe("catalogues", () => {
  test.each([
    ["psrcat.db", PSRCAT],
    ["psrcat.db from Windows", `\ufeff${PSRCAT.replaceAll("\n", "\r\n")}`],
    ["ATNF's export", EXPORT],
    ["ATNF's export from a spreadsheet", `Pulsars\n\n${EXPORT.replaceAll(";", "\t").replaceAll(".", ",")}`],
    ["a table", TABLE],
    ["a table with decimal commas", TABLE.replaceAll(",", ";").replaceAll(".", ",")],
  ])("reads %s", async (_, text) => {
    const catalog = await readCatalog(saved(text));
    expect(catalog.name).toEqual(["J0102-0012", "J0600+23"]);
    const close = (...values) => values.map((value) => expect.closeTo(value, 4));
    expect([...catalog.raDeg, ...catalog.decDeg, ...catalog.periodS]).toEqual(
      close(15.5, 90, -0.21, 23.4393, 0.5, 1.25),
    );
    expect([...catalog.dm]).toEqual([30.5, Number.NaN]);
    expect([catalog.positionErrorDeg[0], catalog.periodDerivative[0] * 1e15, catalog.periodMjd[0]]).toEqual(
      close(0.0125, 1, 55000),
    );
  });

  test.each([
    [PSRCAT.replace("30.5", "3o.5"), /t\d+:2: dm must be a number, not "3o.5"/],
    [EXPORT.slice(0, -40), /:4: expected 20 cells/],
    [TABLE.replace("01:02", "25:02"), /:2: ra must be hh:mm:ss or degrees/],
    [TABLE.replace("(ms)", "(us)"), /the unit of column "Period \(us\)" is unclear/],
    ["name,dm\nA,3\n", /no source in it has a position/],
    ["name,ra,dec\nA,3,4\n", /no source in it has a DM or a period/],
  ])("names what is wrong with one (%#)", (text, message) => expect(readCatalog(saved(text))).rejects.toThrow(message));
});

describe("the table of beams", () => {
  test("gives each beam what its row says, under the name of its file too", async () => {
    const { rows, others } = await readBeamsTable(
      saved(
        "Beam;Pointing;RA;Dec;radius_arcmin;MJD;tsamp;seeing\n007;01;12:00:00;-00:30;3;60000,5;6,4e-5;1\nb_DM2.00.singlepulse;;;;;;;2\n",
      ),
    );
    expect(Object.fromEntries(rows)).toEqual({
      "007": {
        observation: {
          pointing: "01",
          raDeg: 180,
          decDeg: -0.5,
          radiusDeg: 0.05,
          mjd: 60000.5,
          rawSampleTimeS: 6.4e-5,
        },
      },
      b: { observation: {} },
    });
    expect(others).toEqual(["seeing"]);
  });

  test("overrules an .inf, but not its barycentric epoch with a topocentric one", () => {
    const beam = (barycentric) =>
      createBeam("b", createEvents(0), { observation: { mjd: 60000.003, raDeg: 1, barycentric } });
    const row = { observation: { mjd: 60000, raDeg: 2 } };
    expect(overlay(beam(false), row).observation).toMatchObject({ mjd: 60000, raDeg: 2 });
    expect(overlay(beam(true), row).observation).toMatchObject({ mjd: 60000.003, raDeg: 2 });
  });

  test.each([
    ["mjd,ra,dec\n60000,1,1\n", /no column "beam"/],
    ["beam,ra\nb,12\n", /:2: give both ra and dec/],
    ["beam,mjd\nb,2460000.5\n", /:2: mjd must be a number from 30000 to 100000/],
    ["beam,tsamp\nb,64\n", /:2: raw_sample_time_s must be/],
    ["beam,centre_mhz\nb,1400\n", /give both centre_mhz and bandwidth_mhz/],
    ["beam,mjd\nb,60000\nb,60001\n", /:3: an earlier row says otherwise/],
  ])("refuses %j", (text, message) => expect(readBeamsTable(saved(text))).rejects.toThrow(message));
});

describe("the reject list", () => {
  test("leaves empty cells open", async () => {
    const path = saved("beam,start_time_s,stop_time_s,stop_dm,period_s,note\nb,1,2.5,,,a door\n,,,3,,\n,,,,12,radar\n");
    expect(await readRejectList(path)).toEqual([
      { beam: "b", startTimeS: 1, stopTimeS: 2.5 },
      { stopDm: 3 },
      { periodS: 12 },
    ]);
  });

  test.each([
    ["start_time_s,stop_tme_s\n1,2\n", /unknown column "stop_tme_s"/],
    ["start_dm,stop_dm\n3,2\n", /:2: stop_dm is less than start_dm/],
    ["beam,stop_dm\na,1\nb,\n", /:3: the row gives no time, DM or period/],
  ])("refuses %j", (text, message) => expect(readRejectList(saved(text))).rejects.toThrow(message));
});

test("a damaged table is read or refused, and never crashes its reader", () => {
  const readers = [readCatalog, readBeamsTable, readRejectList];
  const texts = fc.constantFrom(
    PSRCAT,
    EXPORT,
    TABLE,
    "beam,mjd,ra,dec\nb,60000,1:2,3\n",
    "stop_dm,period_s\n1,\n,2\n",
  );
  const scrap = fc.string({ unit: fc.constantFrom(...'\n;,"@-#*: .e19\0'), maxLength: 4 });
  return fc.assert(
    fc.asyncProperty(texts, fc.nat(), fc.nat(30), scrap, async (text, place, cut, put) => {
      const at = place % text.length;
      const path = saved(text.slice(0, at) + put + text.slice(at + cut));
      for (const read of readers)
        await read(path).catch((error) => expect(error.code, error.stack).toBe("invalid_argument"));
    }),
    FUZZ,
  );
});
