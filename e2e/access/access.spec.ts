import { expect } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { test } from "../support/fixtures";
import { entryPoints, serverActions } from "./entry-points";
import { type Scene, setScene } from "./scene";
import { CALLERS, type Caller, TABLE } from "./table";

const REFUSALS: Record<string, number> = { unauthenticated: 401, forbidden: 403, not_found: 404 };
const MCP_HEADERS = {
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};

let scene: Scene;
let url: string;

test.beforeAll(async ({ installation }) => {
  url = installation.url;
  scene = await setScene(url);
});

function fill(path: string, id = "") {
  const values: Record<string, string> = {
    org: scene.org,
    id,
    view: "inbox",
    section: "backlog",
    name: "owner",
    token: "guess",
    nextauth: "csrf",
    path: "health",
  };
  return path.replace(":id", id).replace(/\[+\.*(\w+)\]+/g, (_all, name) => values[name] ?? id);
}

async function callRoute(entry: string, caller: Caller, sent: unknown) {
  const { id, body, query = "" } = (sent ?? {}) as { id?: string; body?: object; query?: string };
  const [path = "", method = body ? "POST" : "GET"] = entry.split(" ").reverse();
  const response = await fetch(url + fill(path, id) + query, {
    method,
    headers: { ...scene.headers[caller], origin: url, ...(path.endsWith("/mcp") && MCP_HEADERS) },
    body: body && JSON.stringify(body),
    redirect: "manual",
  });
  await response.body?.cancel();
  if (response.headers.get("location")?.includes("/sign-in")) return 401;
  return response.status < 400 ? 200 : response.status;
}

async function callAction(name: string, caller: Caller, sent: unknown) {
  const action = serverActions().find((candidate) => candidate.name === name);
  const response = await fetch(url + fill(action?.page ?? ""), {
    method: "POST",
    headers: { ...scene.headers[caller], "next-action": action?.id ?? "", origin: url },
    body: JSON.stringify(sent),
  });
  const [, ok, code = ""] =
    /\{"ok":(true|false)(?:,"code":"(\w+)")?/.exec(await response.text()) ?? [];
  return ok === "true" ? 200 : (REFUSALS[code] ?? `${response.status} ${code}`);
}

const changes = () =>
  db().historyEntry.count({
    where: { event: { notIn: ["delivered", "notice_sent", "notice_failed"] } },
  });

test("the table has every route and server action", () => {
  expect(Object.keys(TABLE).sort()).toEqual(entryPoints().sort());
});

for (const [entry, { allowed, send }] of Object.entries(TABLE)) {
  test(`${entry} lets in ${allowed.join(", ") || "no one"}`, async () => {
    const call = entry.includes("/") ? callRoute : callAction;
    for (const caller of CALLERS) {
      const sent = await send?.(scene, caller);
      const before = await changes();
      const status = await call(entry, caller, sent);
      if (allowed.includes(caller)) {
        expect(status, caller).toBe(200);
        continue;
      }
      expect([401, 403, 404], caller).toContain(status);
      expect(await changes(), `${caller} changes nothing`).toBe(before);
      if (caller !== "outsider" || allowed.length === 0) continue;
      // Another organization learns nothing, not even that the thing exists.
      const namesSomething = send && !allowed.includes("another agent");
      if (namesSomething) expect(status, caller).toBe(404);
      // Nor does it get further by naming its own organization with this one's id.
      if (Array.isArray(sent) && /owner|[0-9a-f-]{36}/.test(JSON.stringify(sent))) {
        expect(await call(entry, caller, sent.with(0, scene.outsidersOrg))).toBe(404);
      }
    }
  });
}
