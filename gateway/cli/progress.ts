const BAR_CELLS = 30;
const REDRAW_MS = 100;

export interface Progress {
  update(done: number, total: number): void;
  /** Prints a line above the bar. */
  say(message: string): void;
  /** Removes the bar. */
  end(): void;
}

/** A progress bar on standard error, drawn only on a terminal. */
export function createProgress(unit: string, stream: NodeJS.WriteStream = process.stderr): Progress {
  let drawnMs = Number.NEGATIVE_INFINITY;
  const end = () => void (stream.isTTY && stream.write("\r\x1b[K"));
  return {
    end,
    say(message) {
      end();
      stream.write(`${message}\n`);
    },
    update(done, total) {
      if (!stream.isTTY || performance.now() - drawnMs < REDRAW_MS) return;
      drawnMs = performance.now();
      const filled = Math.min(BAR_CELLS, Math.floor((BAR_CELLS * done) / Math.max(total, 1)));
      stream.write(`\r\x1b[K[${"#".repeat(filled).padEnd(BAR_CELLS, "-")}] ${done}/${total} ${unit}`);
    },
  };
}
