import type * as pb from "../../proto/generated/pulsift/v1/folded_pb.ts";
import { PulsiftError } from "../../services/domain/error.ts";
import type { FoldedCandidate } from "../../services/domain/folded.ts";
import type { Plain } from "../../services/domain/plain.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { createReadBuffer, type FileRef, fileOfBytes } from "../formats/events/input-file.ts";
import { readFolded } from "../formats/folded/read-folded.ts";
import { type Call, callDirectly } from "./services.ts";

export type FoldedRows = Plain<pb.DescribeFoldedFilesResponse>;

async function describe(files: FileRef[], call: Call): Promise<FoldedRows> {
  const [candidates, refused]: [FoldedCandidate[], string[]] = [[], []];
  const buffer = createReadBuffer();
  for (const file of files) {
    try {
      candidates.push(await readFolded(file, buffer));
    } catch (cause) {
      refused.push(PulsiftError.from(cause).message);
    }
  }
  return { ...(await call("features", "describeFolded", { candidates })), refused };
}

/** The features of files whose content was sent. */
export function describeFoldedFiles({ files }: Plain<pb.DescribeFoldedFilesRequest>, call: Call): Promise<FoldedRows> {
  return describe(
    files.map(({ name, content }) => fileOfBytes(name, content)),
    call,
  );
}

/** The features of some local files, as a task. */
export function describeFoldedBatch(paths: string[], context: CallContext): Promise<FoldedRows> {
  return describe(paths, callDirectly(context));
}
