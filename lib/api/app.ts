import { Hono } from "hono";
import { hotPool } from "../db";
import { Problem } from "../errors";
import { handOver } from "../escalations/hand-over";
import { present } from "../escalations/present";
import { AGENT_ROUTES } from "./agent-routes";
import { countRequest, identify } from "./caller";
import { CHANNEL_ROUTES } from "./channel-routes";
import { GATE_ROUTES } from "./gate-routes";
import { INSIGHT_ROUTES } from "./insight-routes";
import { refuseMcpSession, serveMcp } from "./mcp/endpoint";
import { MEMBER_ROUTES } from "./member-routes";
import { openApiDocument } from "./openapi";
import { PROMPTISE_ROUTES, receivePromptiseHook } from "./promptise-routes";
import { decodeBody, decodeHeader, parseBody } from "./read-body";
import { referencePage } from "./reference";
import { jsonReply, problemReply } from "./replies";
import type { Route } from "./route";
import { SETTINGS_ROUTES } from "./settings-routes";
import { receiveSlackRequest } from "./slack/signed";
import { TEAMWORK_ROUTES } from "./teamwork-routes";
import {
  type ApiContext,
  type ApiEnvironment,
  hangUpSignal,
  header,
  isHeard,
  readBytes,
  send,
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

async function serve(route: Route, context: ApiContext): Promise<Response> {
  const actor = await identify(context);
  await countRequest(actor);
  const query = queryOf(context);
  const reply = await route.handle({
    actor,
    id: context.req.param("id") ?? "",
    query,
    body: route.body ? parseBody(decodeBody(await readBytes(context))) : {},
    header(name) {
      const value = header(context, name);
      return value && decodeHeader(value);
    },
    hangUp: () => hangUpSignal(context),
    async show(row) {
      // The key may have been revoked during a wait, however that parameter was spelled.
      if (Object.keys(query).length > 0) await identify(context);
      return isHeard(context) ? handOver(actor, row) : present(actor, row);
    },
  });
  return send(context, reply);
}

export const api = new Hono<ApiEnvironment>().basePath("/api/v1");

for (const route of ROUTES) {
  api.on(route.method, route.path.replace(/\{\w+\}/, ":id"), (context) => serve(route, context));
}

api.post("/hooks/slack/:id", async (context) => {
  await receiveSlackRequest(context);
  return send(context, { status: 200, body: "", headers: {} });
});
api.post("/mcp", serveMcp);
api.post("/hooks/promptise/:id", async (context) =>
  send(context, await receivePromptiseHook(context)),
);
api.get("/health", async (context) => {
  await hotPool().query("SELECT 1");
  return send(context, jsonReply({ status: "ok" }));
});
api.get("/openapi.json", (context) => send(context, jsonReply(openApiDocument(ROUTES))));
api.get("/docs", (context) => context.html(referencePage(openApiDocument(ROUTES))));

api.onError((error, context) => send(context, problemReply(error)));
api.notFound((context) => {
  if (context.req.path === "/api/v1/mcp") return refuseMcpSession();
  const message = `There is no such ${context.req.method} route. /api/v1/docs lists them.`;
  return send(context, problemReply(new Problem("not_found", message)));
});
