import type { MiddlewareHandler } from "hono";
import { isLoopback } from "../../services/runtime/address.ts";

/**
 * Keeps web pages from driving a loopback server through their visitor's browser. A page of another origin names
 * itself in Origin, and one that has pointed its own name at 127.0.0.1 shows that name in Host.
 */
export const sameOriginOnly: MiddlewareHandler = async (context, next) => {
  const { hostname, origin } = new URL(context.req.url);
  const refuse = (message: string) => context.json({ code: "permission_denied", message }, 403);
  if (!isLoopback(hostname.replace(/^\[|\]$/g, ""))) return refuse("Host: call this server as localhost or 127.0.0.1");
  if ((context.req.header("origin") ?? origin) !== origin)
    return refuse("Origin: other sites may not call this server");
  return next();
};
