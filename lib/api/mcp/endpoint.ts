import { createMcpHandler } from "@modelcontextprotocol/server";
import { requireAgent } from "../../access/actor";
import { invalid } from "../../platform/errors";
import { MOST_LEVELS, parseJson } from "../../platform/json/parse";
import { childAt, isJsonObject } from "../../platform/json/value";
import { countRequest, identifyCaller } from "../caller";
import { withBody } from "../large-bodies";
import { decodeBody, isInArguments } from "../read-body";
import { createShow } from "../show";
import { type ApiContext, hangUpSignal } from "../transport";
import { createMcpServer } from "./server";
import type { Caller } from "./tools";

/** A tool's arguments lie under `params.arguments`. */
const ENVELOPE_LEVELS = 2;

/** Serves MCP without sessions, to clients of the 2025 and 2026 revisions. */
export async function serveMcp(context: ApiContext): Promise<Response> {
  const actor = await identifyCaller(context);
  requireAgent(actor);
  await countRequest(actor);
  return withBody(context, actor, async (bytes, hangUp) =>
    respond(context, { actor, hangUp }, decodeBody(bytes)),
  );
}

function respond(
  context: ApiContext,
  { actor, hangUp }: Pick<Caller, "actor" | "hangUp">,
  text: string,
): Promise<Response> {
  const message = parseJson(text, {
    mostLevels: MOST_LEVELS + ENVELOPE_LEVELS,
    uniqueKeysUnder: (path) => isInArguments(path.slice(ENVELOPE_LEVELS)),
  });
  if (!isJsonObject(message)) throw invalid("", "Send one JSON-RPC message, not a batch.");
  const sent = childAt(message.params, "arguments");

  const signal = hangUpSignal(context);
  const caller: Caller = { actor, hangUp, show: createShow(context, actor, true) };
  const handler = createMcpHandler(() => createMcpServer(caller, isJsonObject(sent) ? sent : {}));
  const { url, headers } = context.req.raw;
  return handler.fetch(new Request(url, { method: "POST", headers, signal }), {
    parsedBody: JSON.parse(text),
  });
}

/** How an MCP client learns that there is no stream to open, or session to end. */
export function refuseMcpSession(): Response {
  return new Response(null, { status: 405, headers: { allow: "POST" } });
}
