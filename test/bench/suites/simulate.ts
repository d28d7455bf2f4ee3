import { readFileSync } from "node:fs";
import { join } from "node:path";
import { drawRecipe } from "../../../services/simulation/draw-recipe.ts";
import { simulateBeam } from "../../../services/simulation/simulate-beam.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { CLI } from "../../support/cli.ts";
import { timeHere, timeNode } from "../measure.ts";

const MIX_BEAMS = 60;
const COMMANDS = {
  "the default example": [],
  "one L-band beam of 60 s": ["--count", 1, "--duration-s", 60],
  "one L-band beam of 600 s": ["--count", 1, "--duration-s", 600],
  "a beam of storms": ["--count", 1, "--duration-s", 60, "--storms", 10, "--normalise", "beam"],
};

export default async ({ report, scratch, seed }) => {
  for (const [index, [label, flags]] of Object.entries(COMMANDS).entries()) {
    const out = join(scratch, `run${index}`);
    const { stdout, ...usage } = timeNode([CLI, "simulate", "--out", out, "--seed", seed, "--threads", 1, ...flags]);
    const rows = readFileSync(join(out, "lband_b01.singlepulse")).reduce(
      (lines, byte) => lines + Number(byte === 10),
      -1,
    );
    report(`simulate, ${label}`, { eventsInFirstBeam: rows, ...usage });
  }

  const core = createCore();
  const mix = await timeHere(() =>
    Array.from({ length: MIX_BEAMS }, (_, index) => simulateBeam(core, drawRecipe(seed, index)).truth),
  );
  const pulses = mix.result.flat().filter(({ snr }) => snr > 0).length;
  report("a beam of the training mix", { cpuS: mix.cpuS / MIX_BEAMS, pulsesWithEvents: pulses / MIX_BEAMS });

  for (const [label, length] of [
    ["searched in full", { durationS: 50 }],
    ["as a quiet stretch", { durationS: 0, quietS: 50 }],
  ]) {
    const { cpuS, result } = await timeHere(
      () => simulateBeam(core, { band: "palfa", seed, ...length }).beam.events.snr,
    );
    report(`50 s of PALFA noise, ${label}`, {
      cpuS,
      events: result.length,
      fromSnr6: result.filter((snr) => snr >= 6).length,
    });
  }
};
