import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { unwritable } from "../write-whole.ts";
import { readSummary, SUMMARY } from "./summary.ts";

const WORK = ".pulsift";

/** The `--out` folder during a run. Earlier results stay as they are until all new ones are complete. */
export interface ResultFolder {
  /** Where to write results. All that is in it moves to the folder on `commit`. */
  readonly drafts: string;
  /** For files that last only as long as the run. */
  readonly scratch: string;
  /** For finished beams. It outlasts a run that is interrupted. */
  readonly saved: string;
  readonly holdsResults: boolean;
  /** Replaces the earlier run's files with the drafts. */
  commit(): void;
  /** Removes what this run has written, but for saved beams. */
  abandon(): void;
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (cause) {
    return (cause as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The files that the summary in `out` lists as its run's. */
function earlierFiles(out: string): string[] {
  const files = readSummary(out)?.files;
  const isResult = (name: string) => /^\w/.test(name) && name === basename(name) && name !== "labels.csv";
  return Array.isArray(files) ? files.map(String).filter(isResult) : [];
}

export function openResultFolder(out: string): ResultFolder {
  const work = join(out, WORK);
  const scratch = join(work, `run-${process.pid}`);
  const [drafts, saved] = [join(scratch, "results"), join(work, "beams")];
  const remove = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  const writing = (step: () => void) => {
    try {
      step();
    } catch (cause) {
      throw unwritable(out, cause);
    }
  };
  function abandon(): void {
    try {
      remove(scratch);
      rmdirSync(work);
    } catch {
      // Saved beams, or another run, keep the folder.
    }
  }

  const earlier = earlierFiles(out);
  writing(() => {
    mkdirSync(work, { recursive: true });
    for (const name of readdirSync(work)) {
      if (/^run-\d+$/.test(name) && !isRunning(Number(name.slice(4)))) remove(join(work, name));
    }
    mkdirSync(drafts, { recursive: true });
  });
  return {
    drafts,
    scratch,
    saved,
    abandon,
    holdsResults: existsSync(join(out, SUMMARY)),
    commit() {
      writing(() => {
        // The summary goes last and comes last: while it is there, every result beside it is of its run.
        for (const name of new Set([...earlier, "report.html"])) if (name !== SUMMARY) remove(join(out, name));
        remove(join(out, SUMMARY));
        const names = readdirSync(drafts).filter((name) => name !== SUMMARY);
        for (const name of [...names, SUMMARY]) renameSync(join(drafts, name), join(out, name));
        remove(saved);
      });
      abandon();
    },
  };
}
