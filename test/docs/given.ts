// What the manual's TypeScript fragments take as given.
import * as pulsift from "pulsift";
import { madeUpTable } from "../support/folded-tables.ts";

const { value: beam } = await pulsift.readBeams("beam.singlepulse").next();
Object.assign(globalThis, pulsift, beam.events, {
  beam,
  beamsOfOnePointing: [beam, { ...beam, name: "other" }],
  client: pulsift.createClient(),
  events: beam.events,
  trialDms: [...new Set(beam.events.dm)].sort((a, b) => a - b),
  known: madeUpTable(1, 50, () => true),
  features: madeUpTable(2, 2, () => false),
});
if (process.env.GIVEN_STREAMS) globalThis.streams = await pulsift.connectStreams({ survey: "tonight" });
