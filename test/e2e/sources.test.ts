import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { validateXML } from "xmllint-wasm";
import { simulateBeam } from "../../services/simulation/simulate-beam.ts";
import { createCore } from "../../wasm-core/src/core.ts";
import { pulsift } from "../support/cli.ts";
import { readRows } from "../support/csv.ts";
import { dataPath, lacksData } from "../support/data.ts";
import { BURST, DISPERSED_INTERFERENCE, simulatePointing, singlepulseOf } from "../support/pointing.ts";
import { scratchFolders } from "../support/scratch.ts";

const newFolder = scratchFolders();
const core = createCore();

/** Writes the files, and sifts their folder `in`. */
function sift(files, flags, env = {}) {
  const cwd = newFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const run = pulsift(["sift", "in", "--out", "out", "--no-report", ...flags], {
    cwd,
    env: { ...process.env, PRESTO: "", ...env },
  });
  const out = (...parts) => join(cwd, "out", ...parts);
  const accepted = () => readRows(out("candidates.csv")).filter((row) => row.accepted === "true");
  return { ...run, out, accepted };
}

test("of thirteen beams, what passes in each alone is rejected, and a burst in three is kept once", () => {
  const beams = simulatePointing(core, 1);
  const files = Object.fromEntries(beams.map((beam) => [`in/${beam.name}.singlepulse`, singlepulseOf(beam)]));
  const table = (pointing) =>
    `beam,pointing,centre_mhz,bandwidth_mhz\n${beams.map(({ name }) => `${name},${pointing},1400,300\n`).join("")}`;
  const at = (rows, { timeS }) => rows.filter((row) => Math.abs(row.time_s - timeS) < 0.02);

  const apart = sift({ ...files, "beams.csv": table("") }, ["--beams", "beams.csv"]).accepted();
  expect([at(apart, DISPERSED_INTERFERENCE).length, at(apart, BURST).length]).toEqual([13, 3]);
  const together = sift({ ...files, "beams.csv": table("p") }, ["--beams", "beams.csv"]).accepted();
  expect(at(together, DISPERSED_INTERFERENCE)).toEqual([]);
  expect(at(together, BURST)).toMatchObject([{ beam: "beam4", beams: "3" }]);
});

describe("two nights on a pulsar, and a burst", () => {
  const NAME = "a <b> & 'c'";
  const files = {
    "beams.csv": [
      "beam,ra,dec,radius_deg,mjd,centre_mhz,bandwidth_mhz,raw_file,raw_sample_time_s,milky_way_dm",
      `${NAME},12:00:00,-00:30:00,0.1,60000,1400,300,raw/1.fil,0.000064,150`,
      "night2,12:00:05,-00:30:00,0.1,60001,1400,300,raw/2.fil,0.000064,150",
    ].join("\n"),
    "presto/lib/psr_catalog.txt": "name,ra,dec,dm,period\nJ1200-0030,12:00:00,-00:31:00,80,0.4\n",
  };
  let run: ReturnType<typeof sift>;
  beforeAll(() => {
    const pulsar = [0, 1, 2, 4, 5, 7, 8, 9, 10, 12].map((turn) => ({
      timeS: 0.3 + 0.4 * turn,
      dm: 80,
      widthMs: 3,
      snr: 15,
    }));
    // From DM 160 on, the search's samples are 16 of the raw file's.
    const plan = [
      { lowDm: 0, step: 1, trials: 160, downsample: 1 },
      { lowDm: 160, step: 2, trials: 100, downsample: 4 },
    ];
    const beam = (seed, pulses) => singlepulseOf(simulateBeam(core, { durationS: 6, plan, seed, pulses }).beam);
    files[`in/${NAME}.singlepulse`] = beam(1, [...pulsar, { timeS: 2.7, dm: 260, widthMs: 4, snr: 40 }]);
    files["in/night2.singlepulse"] = beam(2, pulsar);
    run = sift(files, ["--beams", "beams.csv", "--export", "fetch,groups,voevent"], { PRESTO: "presto" });
  });
  const burst = () => run.accepted().find((row) => row.snr > 25);
  const packet = () => readFileSync(run.out("voevent", readdirSync(run.out("voevent"))[0]), "utf8");

  test("the pulsar has one name, and PRESTO's catalogue knows it", () => {
    expect(run.status, run.stderr).toBe(0);
    const sources = readRows(run.out("sources.csv"));
    const name = sources.find((row) => row.period_s).source;
    const pulsar = {
      source: name,
      known_name: "J1200-0030",
      known_basis: "position+dm+period",
      beyond_milky_way: "false",
    };
    expect(sources).toMatchObject([
      { known_name: "", pulses: "1", beyond_milky_way: "true" },
      pulsar,
      { ...pulsar, beam: "night2" },
    ]);
    expect(run.accepted().filter((row) => row.source === name).length).toBeGreaterThanOrEqual(20);
    expect((burst().mjd - 60000) * 86400).toBeCloseTo(2.7, 2);
  });

  test("FETCH cuts out the burst's own samples, although its trial was downsampled", () => {
    const rows = readRows(run.out("fetch.csv"));
    expect(Object.keys(rows[0]).join()).toBe("file,snr,width,dm,label,stime,chan_mask_path,num_files");
    expect(rows).toHaveLength(run.accepted().length);
    const row = rows.find(({ snr }) => snr > 25);
    expect(row).toMatchObject({ file: "raw/1.fil", dm: burst().dm, num_files: "1" });
    // The candmaker takes 2 ** width samples of the raw file as the pulse, and stime over their length as its middle.
    const [sample, downfact] = files[`in/${NAME}.singlepulse`]
      .split("\n")
      .map((line) => line.trim().split(/ +/).map(Number))
      .find(([dm, snr]) => dm === Number(row.dm) && snr === Number(row.snr))
      .slice(3);
    expect(Number(row.width)).toBe(Math.round(Math.log2(16 * downfact)));
    expect(row.stime / 64e-6).toBeCloseTo(16 * sample, 1);
  });

  test("groups.txt can be read in the way that PRESTO's spio reads it", () => {
    // It drops blank lines and comments, finds a rank's line, and counts from there.
    const lines = readFileSync(run.out("groups", "night2", "groups.txt"), "utf8")
      .split("\n")
      .filter((line) => /^[^#]/.test(line));
    const peaks = [3, 4, 5, 6].flatMap((rank) => {
      const places = [...lines.keys()].filter((at) => lines[at] === `\tRank:             ${rank}.000000`);
      expect(lines[rank - 1]).toBe(`Number of rank ${rank} groups: ${places.length} `);
      return places.map((at) => {
        const cell = (line) => Number(lines[line].trim().split(/\s+/)[2]);
        const rows = lines.slice(at + 1, at + 1 + cell(at - 6));
        for (const row of rows)
          expect(row).toMatch(/^[ \d]{4}\.\d\d [ \d]{4}\.\d\d [ \d]{6}\.\d{6} [ \d]{10} {3}[ \d]{3} $/);
        return [cell(at - 1), rows.length, rows.some((row) => row.includes(cell(at - 1).toFixed(2)))];
      });
    });
    const own = run.accepted().filter((row) => row.beam === "night2");
    expect(peaks.sort()).toEqual(own.map((row) => [Number(row.snr), Number(row.events), true]).sort());
  });

  test("only the new source gets a VOEvent, in which its name stays text", () => {
    expect(readdirSync(run.out("voevent"))).toEqual([expect.stringMatching(/^[\w.~+-]+\.xml$/)]);
    expect(packet()).toContain('role="test"');
    expect(packet()).toContain('name="beam" value="a &lt;b&gt; &amp; &#39;c&#39;"');
    expect(packet()).toMatch(/<ISOTime>2023-02-25T00:00:02\.(69|70)\d<.*<C1>180.000000<\/C1><C2>-0.500000</s);
  });

  test.skipIf(lacksData("voevent"))("the VOEvent is valid", async () => {
    const schema = readFileSync(dataPath("voevent", "VOEvent-v2.0.xsd"), "utf8");
    const validate = (contents) => validateXML({ xml: [{ fileName: "a.xml", contents }], schema: [schema] });
    expect((await validate(packet())).errors).toEqual([]);
    expect((await validate(packet().replace("FK5", "FK6"))).valid).toBe(false);
  });

  test("an export that lacks something says what to supply, and the rest is still written", () => {
    const bare = sift({ ...files, "reject.csv": "period_s\n0.4\n" }, [
      "--export",
      "fetch,voevent",
      "--reject",
      "reject.csv",
    ]);
    expect(bare.status).toBe(1);
    expect(bare.stderr).toContain(
      "left out of the fetch export: give its raw_file, raw_sample_time_s in a table of --beams",
    );
    expect(bare.stderr).toContain("left out of the voevent export: give its mjd, ra and dec, radius_deg in");
    expect([readRows(bare.out("fetch.csv")), existsSync(bare.out("voevent"))]).toEqual([[], false]);
    expect(bare.accepted()).toMatchObject([{ beam: NAME }]);
  });
});

test("lists are read beside events, and other programs' files of the same ending are skipped", () => {
  const run = sift(
    {
      "in/a.cand": "12.5\t15625\t1\t4\t300\t350.5\t80\t15620\t15640\t\n",
      "in/empty.cand": "",
      "in/z.singlepulse": "10.00 6.50 1.000000 1000 3\n",
      "in/z_DM10.00_ACCEL_0.cand": "\x01\0\0\x7f",
      "in/folds.cands": "#id dm_old dm_new f0_old f0_new S/N\n1 5 5 2 2 9\n",
      "beams.csv": "beam,raw_file\na.cand,a.fil\n",
    },
    ["--beams", "beams.csv", "--export", "fetch"],
  );
  expect(run.status, run.stderr).toBe(0);
  const summary = JSON.parse(readFileSync(run.out("summary.json"), "utf8"));
  expect([summary.events, summary.beams.length, summary.skipped.length]).toEqual([2, 3, 2]);
  expect(readRows(run.out("fetch.csv"))).toContainEqual(
    expect.objectContaining({ file: "a.fil", width: "4", stime: "1" }),
  );
});

test.each([
  [["--period-s", 1], 2, /--period-s needs --dm/],
  [["--export", "fetch,pdf"], 2, /Give some of fetch,groups,voevent/],
  [["--beams", "beams.csv"], 1, /none of its rows is about a beam that was found, such as "a"/],
])("refuses %j", (flags, status, message) => {
  const run = sift({ "in/a.cand": "", "beams.csv": "beam,mjd\nb,60000\n" }, flags);
  expect([run.status, run.stderr]).toEqual([status, expect.stringMatching(message)]);
});
