import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { invalid, PulsiftError } from "../../services/domain/error.ts";
import { sameOriginOnly } from "../http/same-origin.ts";
import { cbor } from "./cbor.ts";
import { LABEL_KEYS, type LabelChange } from "./label-names.ts";
import { changeLabel, storedLabels } from "./label-store.ts";
import { pageHtml } from "./page-html.ts";
import { openPlots } from "./plots-file.ts";
import type { Review } from "./run.ts";

const LABEL_BYTES = 1 << 16;

function checkChange(body: unknown): LabelChange {
  const { id, beam, timeS, dm, label } = (body ?? {}) as Record<string, unknown>;
  const isNumber = (value: unknown) => value === null || typeof value === "number";
  if (typeof id !== "string" || id.trim() === "" || typeof beam !== "string" || !isNumber(timeS) || !isNumber(dm))
    throw invalid("A label needs a candidate's id, beam, timeS and dm.");
  if (typeof label !== "string" || (label !== "" && !Object.hasOwn(LABEL_KEYS, label)))
    throw invalid(`A label is one of ${Object.keys(LABEL_KEYS).join(", ")}.`);
  // Tables are read without the blanks around a cell.
  return { id: id.trim(), beam, timeS, dm, label };
}

/** The review page of a folder, its plot data and its labels. No request names a file. */
export function reviewRoutes(folder: string, leastCertain: boolean): Hono {
  let plots = openPlots(folder);
  return new Hono()
    .use(sameOriginOnly, async (context, next) => {
      context.header("Cache-Control", "no-store");
      context.header("X-Content-Type-Options", "nosniff");
      // Another site could otherwise frame the page, and lure its visitor into pressing keys.
      context.header("X-Frame-Options", "DENY");
      context.header("Cross-Origin-Resource-Policy", "same-origin");
      await next();
    })
    .get("/", (context) => {
      const earlier = plots;
      plots = openPlots(folder);
      earlier.close();
      const review: Review = { leastCertain, stamp: plots.stamp };
      const page = Buffer.concat([...pageHtml(Object.entries({ run: plots.runBytes(), review: cbor.encode(review) }))]);
      return context.body(page, 200, { "Content-Type": "text/html; charset=utf-8" });
    })
    .get("/parts/:part{[0-9]+}", (context) => {
      if (context.req.query("stamp") !== plots.stamp)
        return context.text("The folder holds new results. Reload the page; the labels are kept.", 409);
      const part = Number(context.req.param("part"));
      if (part >= plots.run.parts.length) return context.notFound();
      return context.body(plots.partBytes(part), 200, { "Content-Type": "application/cbor" });
    })
    .get("/labels", async (context) => context.json(await storedLabels(folder)))
    .post(
      "/labels",
      bodyLimit({ maxSize: LABEL_BYTES, onError: (context) => context.text("A label is not so long.", 413) }),
      async (context) => {
        const change = checkChange(await context.req.json().catch(() => null));
        return context.json(await changeLabel(folder, change));
      },
    )
    .onError((cause, context) => {
      const { code, message } = PulsiftError.from(cause);
      return context.text(message, code === "invalid_argument" ? 400 : 500);
    });
}
