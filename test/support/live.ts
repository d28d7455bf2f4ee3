import { pickRows } from "../../services/domain/pick.ts";

/** Plays a whole beam into a live one, `stepS` at a time. `after` sees each step that has been published. */
export async function playLive(streams, { events, ...beam }, { sliceS, stepS = 1, after = () => {} }) {
  const live = await streams.openBeam({ beam }, { sliceS });
  const steps = new Map();
  events.timeS.forEach((timeS, row) => {
    const step = Math.floor(timeS / stepS);
    if (!steps.has(step)) steps.set(step, []);
    steps.get(step).push(row);
  });
  for (let step = Math.min(...steps.keys()); step <= Math.max(...steps.keys()); step++) {
    const part = pickRows(events, steps.get(step) ?? []);
    const startMs = performance.now();
    await live.add(part, (step + 1) * stepS);
    await after({ startMs, publishedS: (step + 1) * stepS - live.overlapS });
  }
  await live.end();
}

/** A beam's messages up to its end. `seen` fills as they come, each with its `arrivedMs`. */
export async function watchBeam(streams, beam) {
  const [messages, seen] = [await streams.candidates({ beam }), []];
  const ended = (async () => {
    for await (const message of messages) {
      seen.push({ ...message, arrivedMs: performance.now() });
      if (message.state !== "running") return seen;
    }
  })();
  return { seen, ended };
}
