// The package's main entry would load a native add-on.
import { Encoder } from "cbor-x/encode";

/** Standard CBOR, with typed arrays as in RFC 8746, so that any language can read what is stored. */
export const cbor = new Encoder({ useRecords: false, variableMapSize: true });
