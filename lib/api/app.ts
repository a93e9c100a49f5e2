import { Hono } from "hono";
import { hotPool } from "../platform/db";
import { Problem } from "../platform/errors";
import { REQUEST_ID } from "../platform/log";
import { AGENT_ROUTES } from "./agent-routes";
import { countRequest, identifyCaller } from "./caller";
import { CHANNEL_ROUTES } from "./channel-routes";
import { GATE_ROUTES } from "./gate-routes";
import { INSIGHT_ROUTES } from "./insight-routes";
import { withBody } from "./large-bodies";
import { refuseMcpSession, serveMcp } from "./mcp/endpoint";
import { MEMBER_ROUTES } from "./member-routes";
import { openApiDocument } from "./openapi";
import { servePrometheus } from "./prometheus";
import { PROMPTISE_ROUTES, receivePromptiseHook } from "./promptise-routes";
import { decodeBody, decodeHeader, parseBody } from "./read-body";
import { REFERENCE_HEADERS, referencePage } from "./reference";
import { jsonReply, problemReply } from "./replies";
import type { Route, RouteCall } from "./route";
import { SETTINGS_ROUTES } from "./settings-routes";
import { createShow } from "./show";
import { receiveSlackRequest } from "./slack/signed";
import { TEAMWORK_ROUTES } from "./teamwork-routes";
import {
  type ApiContext,
  type ApiEnvironment,
  type HttpReply,
  hangUpSignal,
  nameRoute,
  readHeader,
  sendReply,
} from "./transport";

const ROUTES = [
  ...AGENT_ROUTES,
  ...GATE_ROUTES,
  ...PROMPTISE_ROUTES,
  ...MEMBER_ROUTES,
  ...TEAMWORK_ROUTES,
  ...INSIGHT_ROUTES,
  ...SETTINGS_ROUTES,
  ...CHANNEL_ROUTES,
];

function queryOf(context: ApiContext): Record<string, string> {
  return Object.fromEntries(Object.entries(context.req.query()).filter(([, value]) => value));
}

async function serve(route: Route, context: ApiContext): Promise<HttpReply> {
  const actor = await identifyCaller(context);
  await countRequest(actor);
  const query = queryOf(context);
  const handle = (body: RouteCall["body"], hangUp: RouteCall["hangUp"]) =>
    route.handle({
      actor,
      id: context.req.param("id") ?? "",
      query,
      body,
      header(name) {
        const value = readHeader(context, name);
        return value && decodeHeader(value);
      },
      hangUp,
      show: createShow(context, actor, route.query !== undefined && Object.keys(query).length > 0),
    });
  if (!route.body) return handle({}, () => hangUpSignal(context));
  return withBody(context, actor, async (bytes, hangUp) =>
    handle(parseBody(decodeBody(bytes)), hangUp),
  );
}

export const api = new Hono<ApiEnvironment>().basePath("/api/v1");

function on(
  method: string,
  path: string,
  handle: (context: ApiContext) => Promise<HttpReply | Response>,
): void {
  const name = `/api/v1${path}`;
  api.on(method, path.replace(/\{\w+\}/, ":id"), async (context) => {
    nameRoute(context, name);
    const reply = await handle(context);
    return "ok" in reply ? reply : sendReply(context, reply);
  });
}

for (const route of ROUTES) on(route.method, route.path, (context) => serve(route, context));

on("POST", "/hooks/slack/{id}", async (context) => {
  await receiveSlackRequest(context);
  return { status: 200, body: "", headers: {} };
});
on("POST", "/mcp", serveMcp);
on("POST", "/hooks/promptise/{token}", receivePromptiseHook);
on("GET", "/health", async () => {
  await hotPool().query("SELECT 1");
  return jsonReply({ status: "ok" });
});
on("GET", "/health/live", async () => jsonReply({ status: "ok" }));
on("GET", "/prometheus", servePrometheus);
on("GET", "/openapi.json", async () => jsonReply(openApiDocument(ROUTES)));
on("GET", "/docs", async (context) =>
  context.html(referencePage(openApiDocument(ROUTES)), 200, REFERENCE_HEADERS),
);

api.onError((error, context) =>
  sendReply(context, problemReply(error, readHeader(context, REQUEST_ID))),
);
api.notFound((context) => {
  if (context.req.path === "/api/v1/mcp") return refuseMcpSession();
  const message = `There is no such ${context.req.method} route. /api/v1/docs lists them.`;
  return sendReply(context, problemReply(new Problem("not_found", message)));
});
