import { linkSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "../support/cli.ts";
import { mustRun } from "./measure.ts";

const DISTINCT_BEAMS = 8;

/** Simulates a few beams. The result makes a survey of at least so many bytes, of links to them under new names. */
export function surveyMaker(scratch, seed) {
  const source = join(scratch, "simulated");
  const recipe = ["--count", DISTINCT_BEAMS, "--duration-s", 30, "--quiet-s", 240, "--seed", seed];
  mustRun(process.execPath, [CLI, "simulate", "--out", source, ...recipe]);
  const names = readdirSync(source).flatMap((file) => /^(.*)\.singlepulse$/.exec(file)?.[1] ?? []);
  return (wantedBytes) => {
    const survey = join(scratch, `survey-${wantedBytes}`);
    mkdirSync(survey);
    let [bytes, beams] = [0, 0];
    for (; bytes < wantedBytes; beams++) {
      const name = join(source, names[beams % names.length]);
      for (const ending of [".singlepulse", ".inf"]) linkSync(name + ending, join(survey, `beam${beams}${ending}`));
      bytes += statSync(`${name}.singlepulse`).size;
    }
    return { survey, gb: bytes / 1e9, beams };
  };
}
