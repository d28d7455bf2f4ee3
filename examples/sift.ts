// Sifts a file of events: npx tsx sift.ts FILE.singlepulse [HOST:PORT]
// Without an address it runs in this process.
import { readFile } from "node:fs/promises";
import { candidateRows, createClient, parseBeams } from "pulsift";

const [file = "beam.singlepulse", server] = process.argv.slice(2);
const client = createClient({ server });

for (const beam of await parseBeams(await readFile(file), file)) {
  const { candidates } = await client.sift({ beam, settings: { threshold: 0.5 } }, { timeoutMs: 60_000 });
  for (const { accepted, timeS, dm, snr } of candidateRows(candidates)) {
    if (accepted) console.log(`${timeS.toFixed(3)} s  DM ${dm.toFixed(1)}  S/N ${snr.toFixed(1)}`);
  }
}
await client.close();
