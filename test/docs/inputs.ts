import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import { writeCsv } from "../../gateway/formats/write-csv.ts";
import { numberColumn } from "../../services/domain/table.ts";
import { writeCertificate } from "../support/certificate.ts";
import { CLI } from "../support/cli.ts";
import { makePfd } from "../support/folded-files.ts";
import { madeUpTable } from "../support/folded-tables.ts";

export const ROOT = resolve(import.meta.dirname, "../..");

/** Labels the best and the worst candidate of a run, as a person would in `review`. */
export function labelRun(folder) {
  const rows = parse(readFileSync(join(folder, "candidates.csv")), { columns: true }).sort((a, b) => b.score - a.score);
  const idOf = ({ id, file }) => id ?? file;
  const labels = [`${idOf(rows[0])},pulsar`, `${idOf(rows.at(-1))},interference`];
  writeFileSync(join(folder, "labels.csv"), ["id,label", ...labels].join("\n"));
}

/** Fills a folder with small files under the names that the examples use. */
export async function makeInputs(folder) {
  const at = (name) => join(folder, name);
  const run = (program, line) => execFileSync(program, line.split(" "), { cwd: folder, stdio: "pipe" });
  const make = (name, create) => {
    mkdirSync(dirname(at(name)), { recursive: true });
    create(at(name));
  };
  const write = (name, content) => make(name, (path) => writeFileSync(path, content));
  const link = (name, target) => make(name, (path) => symlinkSync(target, path));

  link("node_modules/.bin/pulsift", CLI);
  link("node_modules/pulsift", ROOT);
  for (const name of ["dist", "examples", "test"]) link(name, join(ROOT, name));

  run(CLI, "simulate --out beams --count 2 --duration-s 8 --high-dm 400 --pulse 4,216,3,25 --interferers 6");
  run(CLI, "sift beams --out results");
  labelRun(at("results"));
  for (const name of ["search", "survey", "night", "follow-up"]) cpSync(at("beams"), at(name), { recursive: true });
  cpSync(at("beams/lband_b01.singlepulse"), at("beam.singlepulse"));
  write("beams.csv", "beam,pointing,raw_file,raw_sample_time_s\nlband_b01,p,1.fil,256e-6\nlband_b02,p,2.fil,256e-6\n");
  write("psrcat.db", "PSRJ J1200+0000\nRAJ 12:00:00\nDECJ +00:00:00\nDM 216\n@---\n");
  write("site.csv", "start_dm,stop_dm\n0,2.5\n");
  write("2026-03-01-12:00:00_all.cand", "20 100000 6.4 4 200 500 40 99990 100030\n");

  const isPulsar = (row) => row % 5 === 0;
  const { columns } = madeUpTable(1, 150, isPulsar);
  const label = numberColumn("label", Float64Array.from(columns[0].numbers.keys(), isPulsar));
  for (const name of ["features", "table", "HTRU_2"])
    await writeCsv(at(`${name}.csv`), { columns: [...columns, label] });
  for (const name of ["new", "pool", "candidates"]) await writeCsv(at(`${name}.csv`), madeUpTable(2, 300, isPulsar));
  await writeCsv(
    at("pulsars.csv"),
    madeUpTable(3, 50, () => true),
  );
  for (let seed = 0; seed < 30; seed++) {
    const height = seed < 10 ? 1 + seed / 5 : 0;
    write(`${seed < 8 ? "redetections" : "tonight"}/${seed}.pfd`, makePfd({ seed, height }));
  }

  await writeCertificate(at("."), ["localhost"]);
  cpSync(at("cert.pem"), at("ca.pem"));
}
