import { invalid } from "../../../services/domain/error.ts";
import { openResultFolder } from "../../formats/results/result-folder.ts";
import { STOP_SIGNALS } from "../../formats/write-whole.ts";
import { siftSurvey } from "../../pipeline/survey/sift-survey.ts";
import type { SiftFlags } from "../commands/sift.ts";
import { counted, printable } from "../messages.ts";
import { createProgress } from "../progress.ts";
import { createFindings } from "./findings.ts";
import { surveyOfFlags, type Usage } from "./survey-of-flags.ts";
import { createTimingsTable } from "./timings-table.ts";

const SKIPS_SHOWN = 10;

export async function runSift(paths: string[], flags: SiftFlags, usage: Usage): Promise<void> {
  const survey = await surveyOfFlags(paths, flags, usage);
  const folder = openResultFolder(flags.out);
  const [progress, findings, timings] = [createProgress("beams"), createFindings(), createTimingsTable()];
  let [skipped, resumed] = [0, 0];

  function stop(signal: NodeJS.Signals): void {
    folder.abandon();
    progress.say("pulsift: interrupted, with no result written. The same command goes on from the finished beams.");
    // Dying of the signal tells a shell's loop to stop too.
    process.kill(process.pid, signal);
  }
  for (const signal of STOP_SIGNALS) process.once(signal, stop);

  try {
    const totals = await siftSurvey(survey, folder, {
      progress(done, total) {
        progress.update(done, total);
      },
      warm: () => import("../../../services/runtime/tune-v8.ts").then(({ tuneForSurvey }) => tuneForSurvey()),
      timings: flags.timings ? timings.add : () => {},
      refuse: ({ reason }) => progress.say(`pulsift: ${printable(reason)}`),
      skip(input, reason) {
        if (++skipped <= SKIPS_SHOWN) progress.say(printable(`Skipped ${input}: ${reason}`));
      },
      beam({ response, isResumed }) {
        findings.add(response);
        if (isResumed) resumed++;
      },
    });
    progress.end();
    if (skipped > SKIPS_SHOWN) progress.say(`Skipped ${skipped - SKIPS_SHOWN} more, which summary.json lists`);
    if (resumed > 0) progress.say(`Resumed: ${counted(resumed, "beam")} finished earlier`);
    if (flags.timings) process.stderr.write(timings.text());
    if (totals.beams + totals.refused === 0)
      throw invalid("no beam was found. --help lists the files that sift reads.");
    if (totals.beams > 0) process.stdout.write(findings.text(totals, printable(flags.out)));
    if (totals.refused > 0) throw invalid(`${counted(totals.refused, "input")} refused, which summary.json lists`);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    progress.end();
    folder.abandon();
  }
}
