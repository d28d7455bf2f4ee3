import type { Broker } from "../../../services/runtime/nats/broker.ts";
import { checkVersion, STREAM_VERSION } from "../../../services/runtime/nats/messages.ts";
import type { Row, Tally } from "./windows.ts";

type Place = [sequence: number, index: number];

/** How far a survey has been ranked. The rows themselves stay in their stream. */
interface Stored {
  version: number;
  /** The last row that is final. */
  ranked: Place;
  /** Of the rows after it that have been in a window: their place, then their tally. */
  open: [...Place, windows: number, scoreSum: number, acceptances: number, outlier: number][];
}

export interface Cursor {
  /** What was known of a row when the cursor was last saved. */
  recall(...place: Place): Tally & { isRanked: boolean };
  /** Fails if another process has saved meanwhile. */
  save(rows: Row[]): Promise<void>;
}

/** The most rows whose tallies a cursor can hold, since it is one message. */
export function mostOpenRows({ connection }: Broker): number {
  const [HEADER_BYTES, ROW_BYTES] = [1024, 56];
  return Math.floor((connection.info!.max_payload - HEADER_BYTES) / ROW_BYTES);
}

export async function openCursor({ cursors }: Broker, key: string): Promise<Cursor> {
  const entry = await cursors.get(key);
  const stored: Stored =
    entry?.operation === "PUT" ? entry.json() : { version: STREAM_VERSION, ranked: [0, 0], open: [] };
  checkVersion("the survey's cursor", stored.version);
  const tallies = new Map(stored.open.map(([sequence, index, ...tally]) => [`${sequence}.${index}`, tally]));
  let [revision, { ranked }] = [entry?.revision ?? 0, stored];
  return {
    recall(sequence, index) {
      const [windows, scoreSum, acceptances, outlier] = tallies.get(`${sequence}.${index}`) ?? [0, 0, 0, 0];
      const isRanked = (sequence - ranked[0] || index - ranked[1]) <= 0;
      return { windows, scoreSum, acceptances, outlier: outlier > 0, isRanked };
    },
    async save(rows) {
      const last = rows.findLast(({ isRanked }) => isRanked);
      if (last) ranked = [last.sequence, last.index];
      const open = rows
        .filter(({ isRanked, windows }) => !isRanked && windows > 0)
        .map((row) => [row.sequence, row.index, row.windows, row.scoreSum, row.acceptances, Number(row.outlier)]);
      const value = JSON.stringify({ version: STREAM_VERSION, ranked, open });
      revision = await cursors.put(key, value, { previousSeq: revision });
    },
  };
}
