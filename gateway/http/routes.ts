import type { DescMethod } from "@bufbuild/protobuf";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { type ErrorCode, invalid, PulsiftError } from "../../services/domain/error.ts";
import { type Hosting, type Incoming, isAuthorized, methodName, TOKEN_NEEDED } from "../../services/runtime/hosting.ts";
import { sameOriginOnly } from "./same-origin.ts";

type Node = { Bindings: HttpBindings };

const [JSON_TYPE, BINARY_TYPE] = ["application/json", "application/proto"];

// As the Connect protocol maps them.
const STATUSES: Record<ErrorCode, number> = {
  invalid_argument: 400,
  failed_precondition: 400,
  unauthenticated: 401,
  not_found: 404,
  resource_exhausted: 429,
  canceled: 499,
  internal: 500,
  unavailable: 503,
  deadline_exceeded: 504,
};

/** Each unary method at its Connect path, the URL that takes a file, and a health check. */
export function createRoutes(hosting: Hosting, isServing: () => boolean): Hono<Node> {
  const app = new Hono<Node>();
  app.get("/healthz", (context) =>
    isServing() ? context.json({ status: "SERVING" }) : context.json({ status: "NOT_SERVING" }, 503),
  );
  // A page cannot know a token, and a server that has one may go by any name.
  if (hosting.token === undefined) app.use(sameOriginOnly);
  app.use((context, next) => {
    if (isAuthorized(hosting, context.req.header("authorization"))) return next();
    throw new PulsiftError("unauthenticated", TOKEN_NEEDED);
  });

  for (const method of hosting.services.flatMap(({ methods }) => methods)) {
    if (method.methodKind !== "unary") continue;
    app.post(`/${methodName(method)}`, (context) => respond(hosting, context, method, formOf(context)));
    if (method.localName === "sift") app.post("/v1/sift", (context) => respond(hosting, context, method, "file"));
  }

  app.notFound(({ req }) => {
    const paths = app.routes.filter(({ method }) => method === "POST").map(({ path }) => path);
    return failure(new PulsiftError("not_found", `no ${req.method} ${req.path}. POST to one of: ${paths.join(", ")}`));
  });
  app.onError(failure);
  return app;
}

function failure(cause: unknown): Response {
  const { code, message } = PulsiftError.from(cause);
  const headers = code === "unauthenticated" ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json({ code, message }, { status: STATUSES[code], headers });
}

// All else is read as JSON, since curl labels what it posts as a form unless it is told otherwise.
function formOf({ req }: Context<Node>): Incoming["form"] {
  return /^application\/(x-)?proto/i.test(req.header("content-type") ?? "") ? "binary" : "json";
}

function timeoutOf(header: string | undefined): number | undefined {
  if (header === undefined) return undefined;
  if (!/^\d{1,10}$/.test(header)) throw invalid("Connect-Timeout-Ms: expected a whole number of up to 10 digits");
  // A timer of over 24 days would fire at once.
  return Number(header) < 2 ** 31 ? Number(header) : undefined;
}

async function respond(hosting: Hosting, { req, env }: Context<Node>, method: DescMethod, form: Incoming["form"]) {
  const headers = req.header();
  const encoding = headers["content-encoding"] ?? "identity";
  if (encoding !== "identity" && form !== "file") throw invalid("Content-Encoding: send the body uncompressed");
  const timeoutMs = timeoutOf(headers["connect-timeout-ms"]);

  const cancel = new AbortController();
  const expire = () => cancel.abort(new DOMException("", "TimeoutError"));
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  env.outgoing.once("close", () => env.outgoing.writableEnded || cancel.abort());
  const deadlineMs = timeoutMs === undefined ? undefined : Date.now() + timeoutMs;
  const parts = env.incoming.iterator({ destroyOnReturn: false });
  const body = await hosting
    .answer({ method, form, query: req.query(), parts, transport: "http", headers, cancel, deadlineMs })
    .finally(() => clearTimeout(timer));
  return new Response(body, { headers: { "content-type": form === "binary" ? BINARY_TYPE : JSON_TYPE } });
}
