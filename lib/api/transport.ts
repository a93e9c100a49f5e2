import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import { Problem } from "../platform/errors";
import { REQUEST_ID } from "../platform/log";

// Under `holdpoint start` these use Node's own request and response. On Node 20 the web classes
// cost more than all the rest of a raise. Mounted in Next, only the web ones exist.

export type ApiEnvironment = { Bindings: Partial<HttpBindings> | undefined };
export type ApiContext = Context<ApiEnvironment>;

export const MOST_BYTES = 1024 * 1024;
// Many clients read nothing until they have sent everything. Cut off, they never see the 413.
const MOST_BYTES_DISCARDED = 64 * MOST_BYTES;

export interface HttpReply {
  status: number;
  body: string;
  headers: Record<string, string>;
}

type Routed = IncomingMessage & { route?: string };

/** Notes the route's pattern for the log, which never holds a path. */
export function nameRoute(context: ApiContext, route: string): void {
  const incoming: Routed | undefined = context.env?.incoming;
  if (incoming) incoming.route = route;
}

export function routeTaken(request: Routed): string {
  return request.route ?? "other";
}

export function readHeader(context: ApiContext, name: string): string | undefined {
  const incoming = context.env?.incoming;
  return incoming ? incoming.headers[name.toLowerCase()]?.toString() : context.req.header(name);
}

function tooLarge(): Problem {
  const message = `A request may be at most 1 MiB (${MOST_BYTES} bytes). Shorten the evidence, or link to it.`;
  return new Problem("too_large", message);
}

export async function readBytes(context: ApiContext): Promise<Buffer> {
  if (Number(readHeader(context, "content-length")) > MOST_BYTES_DISCARDED) throw tooLarge();
  const stream =
    context.env?.incoming?.iterator({ destroyOnReturn: false }) ?? context.req.raw.body ?? [];
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > MOST_BYTES_DISCARDED) break;
      if (size <= MOST_BYTES) chunks.push(chunk);
    }
  } catch {
    // Its code would otherwise pass for that of a lost database.
    throw new Problem("malformed_json", "The connection closed before the body had arrived.");
  }
  if (size > MOST_BYTES) throw tooLarge();
  return Buffer.concat(chunks);
}

/** Aborts when the caller hangs up. */
export function hangUpSignal(context: ApiContext): AbortSignal {
  const outgoing = context.env?.outgoing;
  if (!outgoing) return context.req.raw.signal;
  if (outgoing.destroyed) return AbortSignal.abort();
  const controller = new AbortController();
  outgoing.once("close", () => {
    if (!outgoing.writableEnded) controller.abort();
  });
  return controller.signal;
}

/** Whether the reply's body will reach anyone. */
export function isCallerConnected(context: ApiContext): boolean {
  const hungUp = context.env?.outgoing?.destroyed ?? context.req.raw.signal.aborted;
  return !hungUp && context.req.method !== "HEAD";
}

export function sendReply(context: ApiContext, { status, body, headers }: HttpReply): Response {
  const outgoing = context.env?.outgoing;
  // Hono rebuilds the response to a HEAD request, so that one must be a real response.
  if (!outgoing || context.req.method === "HEAD") return new Response(body, { status, headers });
  const id = context.env?.incoming?.headers[REQUEST_ID] ?? "";
  outgoing
    .writeHead(status, { ...headers, "content-length": Buffer.byteLength(body), [REQUEST_ID]: id })
    .end(body);
  return RESPONSE_ALREADY_SENT;
}
