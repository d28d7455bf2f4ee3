// Plays a beam into a broker as a telescope would, and prints its pulses as they come back.
// Start `nats-server -js` and `pulsift serve --nats URL`, then: npx tsx examples/live.ts beam.singlepulse URL
import { candidateRows, connectStreams, readBeams } from "pulsift";

const [path, url] = process.argv.slice(2);
const streams = await connectStreams({ url, survey: "example" });

async function print(beam: string, messages: Awaited<ReturnType<typeof streams.candidates>>) {
  for await (const { state, result, error } of messages) {
    for (const { accepted, timeS, dm, snr } of candidateRows(result.candidates)) {
      if (accepted) console.log(`${timeS.toFixed(3)} s  DM ${dm.toFixed(1)}  S/N ${snr.toFixed(1)}`);
    }
    if (state !== "running") return console.log(`${beam} ${state}: ${error || `${result.sources.length} sources`}`);
  }
}

for await (const { events, ...beam } of readBeams([path!])) {
  const printed = print(beam.name, await streams.candidates({ beam: beam.name }));
  // A telescope knows its DM plan. A file only shows the trials that left events.
  const trialDms = [...new Set([...beam.trialDms, ...events.dm])].sort((a, b) => a - b);
  const live = await streams.openBeam({ beam: { ...beam, trialDms } });
  const lastS = events.timeS.reduce((most, timeS) => Math.max(most, timeS), 0);
  for (let second = 0; second <= lastS; second++) {
    const isNow = (_: number, row: number) => Math.max(0, Math.floor(events.timeS[row]!)) === second;
    const now = Object.entries(events).map(([name, column]) => [name, column.filter(isNow)]);
    await live.add(Object.fromEntries(now), second + 1);
  }
  await live.end();
  await printed;
}
await streams.close();
