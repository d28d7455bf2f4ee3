import { readFileSync } from "node:fs";
import { builtFile } from "../../wasm-core/src/built-file.ts";

/**
 * The built page, with blocks of data at the end of its body. They are base64, so nothing that a user has named can
 * be taken for markup.
 */
export function* pageHtml(blocks: Iterable<[id: string, cbor: Buffer]>): Generator<Buffer> {
  const page = readFileSync(builtFile("page.html"));
  const end = page.lastIndexOf("</body>");
  yield page.subarray(0, end);
  for (const [id, cbor] of blocks) {
    yield Buffer.from(`<script type="application/cbor" id="${id}">`);
    yield Buffer.from(cbor.toString("base64"), "latin1");
    yield Buffer.from("</script>\n");
  }
  yield page.subarray(end);
}
