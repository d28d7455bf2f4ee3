import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parseFileName } from "../../../../gateway/formats/events/file-names.ts";
import { readInf } from "../../../../gateway/formats/events/inf.ts";
import { fileOfBytes, inspect } from "../../../../gateway/formats/events/input-file.ts";
import { readBeam } from "../../../../gateway/formats/events/read-beam.ts";
import { readBeams } from "../../../../gateway/library/index.ts";
import { LIMITS } from "../../../../services/domain/limits.ts";
import { createCore } from "../../../../wasm-core/src/core.ts";
import { dataPath, lacksData } from "../../../support/data.ts";
import { asHeld, infText, prestoText, rowsOf, someRows, tarOf, writeFiles } from "../../../support/event-files.ts";
import { scratchFolders } from "../../../support/scratch.ts";

const scratch = scratchFolders();
const rows = someRows(1, { pulses: 1, noise: 5 });
const text = prestoText(rows);

async function find(paths, options = {}) {
  const found = { beams: [], skipped: [], refused: [] };
  const onSkipped = (input, reason) => found.skipped.push(`${input}: ${reason}`);
  const onRefused = (_, reason) => found.refused.push(reason);
  for await (const beam of readBeams(paths, { onSkipped, onRefused, ...options })) found.beams.push(beam);
  return { ...found, names: found.beams.map(({ name }) => name) };
}
const findIn = (files) => find(writeFiles(scratch(), files));

test.each([
  ["p.b3.0_DM12.30.singlepulse", "p.b3.0"],
  ["p_DM1.5.singlepulse.gz", "p"],
  ["p_DM12.345_zerodm.SinglePulse", "p_zerodm"],
  ["p_DM5_x_DM7.00.singlepulse", "p_DM5_x"],
  ["p_DM0-100.singlepulse", "p_DM0-100"],
  ["p.00000singlepulses.csv", "p.00000"],
  ["p.v2.csv.gz", "p.v2"],
  ["p.cands", "p"],
])("%s is of beam %s", (name, stem) => expect(parseFileName(name).stem).toBe(stem));

test("a folder's trials make beams, and its other files are listed", async () => {
  const { beams, names, skipped, refused } = await findIn({
    "a_DM0.0.singlepulse": text,
    "a_DM0.0.inf": infText(),
    "a_DM0.500.singlepulse": "",
    "a_DM1.00.singlepulse.gz": gzipSync(text),
    "a_DM1.00.dat": "x",
    "._a_DM0.0.singlepulse": "\0\x05",
    "deep/er/bsinglepulses.csv": `DM,SNR,time,sample,downfact\n0.00,0.00,0.00,0,0\n2.5,0,0,0,0\n${rows.join("\n")}`,
    "deep/er/b_inf.txt": "object_obs,RA,Dec,central_freq_low_chan,total_bandwidth\nb,18:00:00,01:30:00,300,100\n",
    "lonely.inf": infText(),
    "truth.csv": "beam,time_s,dm,snr\n",
  });
  expect([names, refused]).toEqual([["a", "b"], []]);
  expect(beams.map(rowsOf)).toEqual([asHeld([...rows, ...rows]), asHeld(rows)]);
  expect(beams.map(({ trialDms }) => [...trialDms])).toEqual([[0.5], [0, 2.5]]);
  expect(beams).toMatchObject([{ centreMhz: 1350 }, { centreMhz: 350, observation: { raDeg: 270, decDeg: 1.5 } }]);
  expect(skipped.map((line) => /([^/]*):/.exec(line)[1]).sort()).toEqual([
    "._a_DM0.0.singlepulse",
    "a_DM1.00.dat",
    "lonely.inf",
    "truth.csv",
  ]);
});

test("one name in two folders is two beams, each with its own .inf", async () => {
  const files = {
    "n1/out/a.singlepulse": text,
    "n1/out/a.inf": infText(),
    "n2/out/a.singlepulse": "",
    "n2/b.singlepulse": "",
  };
  const { beams, names } = await findIn(files);
  expect(names).toEqual(["b", "n1/out/a", "n2/out/a"]);
  expect(beams.map(({ centreMhz }) => centreMhz)).toEqual([undefined, 1350, undefined]);
});

test("a named file gets the .inf beside it, may have any name, and is read once", async () => {
  const folder = writeFiles(scratch(), {
    "a.singlepulse": text,
    "a.inf": infText(),
    "b.singlepulse": text,
    "c.txt": text,
  });
  const alone = await find(["a.singlepulse", "c.txt"].map((name) => join(folder, name)));
  expect(alone).toMatchObject({ names: ["a", "c.txt"], skipped: [], beams: [{ centreMhz: 1350 }, {}] });
  const twice = await find([join(folder, "a.singlepulse"), folder, `${folder}/.`]);
  expect(twice.beams.map((beam) => rowsOf(beam).length)).toEqual([rows.length, rows.length]);
});

test("links are followed, but not in circles, and a broken one is refused", async () => {
  const [folder, other] = [
    writeFiles(scratch(), { "in/a.singlepulse": text }),
    writeFiles(scratch(), { "b.singlepulse": text }),
  ];
  symlinkSync(folder, join(folder, "in/loop"));
  symlinkSync(other, join(folder, "other"));
  symlinkSync("nowhere", join(folder, "c.singlepulse"));
  const { names, refused } = await find([folder, join(folder, "missing")]);
  expect(names).toEqual(["a", "b"]);
  expect(refused).toEqual([
    expect.stringMatching(/missing: cannot read it/),
    expect.stringMatching(/c.singlepulse: cannot read it/),
  ]);
});

test("a bad file costs its beam, and a bad .inf only itself", async () => {
  const files = {
    "a_DM1.00.singlepulse": text,
    "a_DM2.00.singlepulse": `${text}?\n`,
    "b.singlepulse": text,
    "b.inf": infText("high"),
  };
  const { names, refused } = await findIn(files);
  expect(names).toEqual(["b"]);
  expect(refused).toEqual([
    expect.stringContaining(`a_DM2.00.singlepulse:${rows.length + 2}: `),
    expect.stringMatching(/b.inf:9: .*"high"/),
  ]);
  await expect(async () => {
    for await (const beam of readBeams(writeFiles(scratch(), files))) expect(beam.name).toBe("b");
  }).rejects.toThrow(/a_DM2.00.singlepulse/);
});

describe(".inf", () => {
  test("gives the band, the position and the epoch", async () => {
    const breaks =
      " Any breaks in the data? (1 yes, 0 no)  =  1\n On/Off bin pair #  1                   =  0   , 14\n";
    expect(await readInf(fileOfBytes("a", Buffer.from(infText(1200.5, breaks))))).toEqual({
      centreMhz: 1350,
      bandwidthMhz: 300,
      observation: {
        raDeg: 90,
        decDeg: -0.5,
        radiusDeg: 0.1,
        mjd: 60000.25,
        barycentric: true,
        mjdDm: 12.3,
        topChannelMhz: 1499.5,
      },
    });
  });

  test("of makedata's artificial series has no band, and is whole all the same", async () => {
    const fields = {
      "Data file name without suffix": "fake",
      "Telescope used": "None (Artificial Data Set)",
      "Number of bins in the time series": 1000,
      "Width of each time series bin (sec)": 0.001,
      "Any breaks in the data? (1 yes, 0 no)": 0,
      "Data analyzed by": "Unknown",
    };
    const lines = Object.entries(fields).map(([label, value]) => ` ${label.padEnd(39)}=  ${value}\n`);
    expect(await readInf(fileOfBytes("a", Buffer.from(lines.join(""))))).toEqual({ observation: {} });
  });

  test.skipIf(lacksData("inf"))("real ones are read, with or without a radio band", async () => {
    const facts = await Promise.all(
      readdirSync(dataPath("inf"))
        .sort()
        .map((name) => readInf(inspect(dataPath("inf", name)))),
    );
    expect(facts.map(({ centreMhz, observation }) => [centreMhz, observation.barycentric])).toEqual([
      [820.048828125, false],
      [undefined, true],
      [1382, true],
    ]);
  });
});

describe("archives", () => {
  test("hold beams, folders, gzip and more archives; an .inf may come in another", async () => {
    const inner = gzipSync(tarOf({ "c.singlepulse": text }));
    const { beams, names, refused } = await findIn({
      "x.tgz": gzipSync(
        tarOf({
          "a_DM1.00.singlepulse": text,
          "d/b.singlepulse.gz": gzipSync(text),
          "a_DM2.00.singlepulse": "",
          "in.tgz": inner,
        }),
      ),
      "x_inf.tar": tarOf({ "a_DM1.00.inf": infText() }),
    });
    expect([names, refused]).toEqual([["a", "b", "c"], []]);
    expect(beams.map(rowsOf)).toEqual(names.map(() => asHeld(rows)));
    expect(beams[0]).toMatchObject({ centreMhz: 1350, trialDms: Float32Array.of(2) });
  });

  test("neither write by their members' paths nor follow their links", async () => {
    const folder = writeFiles(scratch(), { "private.txt": text });
    const link = (type) => ({ type, linkpath: join(folder, "private.txt") });
    const members = { "../up.singlepulse": text, "s.singlepulse": link("SymbolicLink"), "h.singlepulse": link("Link") };
    const { names, skipped } = await find(join(writeFiles(folder, { "in/x.tar": tarOf(members) }), "in"));
    expect([names, skipped.length]).toEqual([["up"], 2]);
    expect(readdirSync(folder, { recursive: true }).sort()).toEqual(["in", "in/x.tar", "private.txt"]);
  });

  const whole = tarOf({ "a.singlepulse": text, "b.singlepulse": text });
  const nested = (depth) => (depth === 1 ? whole : tarOf({ "in.tar": nested(depth - 1) }));
  const endless = (head) => Buffer.concat([gzipSync(head), ...Array(300).fill(gzipSync(Buffer.alloc(1 << 20)))]);
  test.each([
    ["is cut within a member", "x.tar", whole.subarray(0, 700), /cut off/],
    ["is cut between members", "x.tar", whole.subarray(0, (whole.length - 1024) / 2), /cut off/],
    ["is no archive", "x.tar", Buffer.from(text.repeat(9)), /not a whole tar archive/],
    ["nests too deep", "x.tar", nested(LIMITS.archiveDepth + 1), /nest deeper than the limit/],
    [
      "expands without end",
      "x.tgz",
      endless(tarOf({ big: { size: 2 ** 32 } }).subarray(0, 512)),
      /expands to more than the limit/,
    ],
  ])("one that %s is refused, and gives no beam", { timeout: 30_000 }, async (_, name, bytes, message) => {
    const { names, refused } = await findIn({ [name]: bytes, "ok.tar": nested(LIMITS.archiveDepth) });
    expect([names, refused]).toEqual([["a", "b"], [expect.stringMatching(message)]]);
  });
});

describe("a survey's CSV", () => {
  const header = "survey,mjd,pointing,beam,dm,snr,time,sample,downfact";
  const keys = ["PALFA,56475,G33,3", "PALFA,56475,G33,4", '"A,B",1.5,G33,3'];

  test("is split by observation, and joined with its clusters, in any order", async () => {
    const lines = rows.flatMap((row) => keys.map((key, i) => `${key},${row[0] + i},${row.slice(1)}`));
    lines[0] = lines[0].replace("PALFA,56475,G33,3", "palfa,56475.0,G33,03");
    const clusters = [
      "beam,pointing,mjd,survey,start_dm,stop_dm,start_time,stop_time",
      "4,G33,56475,PALFA,1,2,3,4",
      "9,G33,56475,PALFA,1,2,3,4",
      "4,G33,56475,PALFA,5,6,7,8",
    ];
    const folder = writeFiles(scratch(), { "s.csv": [header, ...lines].join("\n"), "c.csv": clusters.join("\n") });
    const { beams, names, skipped } = await find(join(folder, "s.csv"), { clusters: join(folder, "c.csv") });
    expect(names).toEqual(["s_A,B_1.5_G33_3", "s_PALFA_56475_G33_3", "s_PALFA_56475_G33_4"]);
    expect(beams.map(rowsOf)).toEqual([2, 0, 1].map((i) => asHeld(rows.map(([dm, ...rest]) => [dm + i, ...rest]))));
    expect(beams.map(({ hasClusters, clusters }) => [hasClusters, ...clusters.stopTimeS])).toEqual([
      [true],
      [true],
      [true, 4, 8],
    ]);
    expect(skipped).toEqual([expect.stringMatching(/"palfa,56475,g33,9".* match no beam/)]);
  });

  test("may have more rows than are held in memory", { timeout: 60_000 }, async () => {
    const block = (round) =>
      keys
        .slice(0, 2)
        .map((key, i) => `${key},${i},6,${round},1,1\n`)
        .join("")
        .repeat(10_000);
    const blocks = Array.from({ length: 110 }, (_, round) => block(round));
    const { beams } = await findIn({ "s.csv": `${header}\n${blocks.join("")}` });
    expect(beams.map(({ events }) => events.dm.length)).toEqual([1_100_000, 1_100_000]);
    const isRight = ({ events: { dm, timeS } }, i) =>
      dm.every((value, row) => value === i && timeS[row] === Math.floor(row / 10_000));
    expect(beams.every(isRight)).toBe(true);
  });
});

test("a beam may have as many files as the limit, and no more", { timeout: 30_000 }, async () => {
  const files = (count) => new Array(count).fill(fileOfBytes("b_DM1.00.singlepulse", Buffer.alloc(0)));
  expect((await readBeam(createCore(), "b", files(LIMITS.filesInBeam))).trialDms).toEqual(Float32Array.of(1));
  await expect(readBeam(createCore(), "b", files(LIMITS.filesInBeam + 1))).rejects.toThrow(/limit of 100000 files/);
});

test.skipIf(lacksData("palfa"))("the PALFA beam has all its events and trials", async () => {
  const { beams } = await find(dataPath("palfa"));
  expect(beams.map(({ events, trialDms }) => [events.dm.length, trialDms.length])).toEqual([[38_565, 6276]]);
});

test("a cluster file that is empty, a pipe or a folder is refused, and not taken to hold no clusters", async () => {
  const folder = writeFiles(scratch(), { "b.singlepulse": text, "empty.csv": "" });
  execFileSync("mkfifo", [join(folder, "pipe")]);
  const causes = { "empty.csv": "the cluster file is empty", pipe: "not a regular file", ".": "a folder, not a file" };
  for (const [name, cause] of Object.entries(causes)) {
    await expect(find(join(folder, "b.singlepulse"), { clusters: join(folder, name) })).rejects.toThrow(cause);
  }
});
