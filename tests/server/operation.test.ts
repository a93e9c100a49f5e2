import { afterAll, beforeAll, expect, test } from "vitest";
import { trustProxies } from "@/lib/server/proxies";
import { createDatabase, query } from "../support/database";
import { type ServerProcess, startServer } from "../support/server-process";
import { buildFirst, call, PATIENTLY, QUESTION } from "./support";

const TOKEN = "a-token-for-prometheus";
let server: ServerProcess;
let keys: { agentKey: string; memberKey: string };

buildFirst();
beforeAll(async () => {
  server = await startServer({
    DATABASE_URL: await createDatabase(),
    HOLDPOINT_SECRET: "a secret for tests",
    HOLDPOINT_METRICS_TOKEN: TOKEN,
    HOLDPOINT_LOG: "debug",
    HOLDPOINT_ALLOW_HOSTS: "127.0.0.1",
  });
  keys = await server.createKeys();
});
afterAll(() => server.stop());

test("metrics need their own token, and give the backlog, failures and latencies", async () => {
  // Refuses every webhook, for want of a key.
  await call(server.url, keys.memberKey, "/channels", {
    type: "webhook",
    url: `${server.url}/api/v1/escalations`,
  });
  await call(server.url, keys.agentKey, "/escalations", QUESTION);
  expect((await call(server.url, keys.memberKey, "/prometheus")).status).toBe(401);
  const scrape = async () => (await call(server.url, TOKEN, "/prometheus")).text();
  await expect
    .poll(scrape, PATIENTLY)
    .toMatch(/holdpoint_deliveries_(retrying|failed)\{organization="acme"\} 1/);
  await query(
    server.variables.DATABASE_URL,
    `UPDATE "Escalation" SET "createdAt" = now() - interval '1 hour'`,
  );
  const text = await scrape();
  expect(text).toContain('holdpoint_pending{organization="acme"} 1');
  expect(text).toMatch(/holdpoint_oldest_pending_seconds\{organization="acme"\} 36\d\d/);
  expect(text).toContain(
    'holdpoint_request_duration_seconds_count{method="POST",route="/api/v1/escalations",status="201",waits="false"} 1',
  );
});

test("the log has each request's id and route, and nothing that it carried", async () => {
  const headers = {
    authorization: `Bearer ${keys.agentKey}`,
    "x-forwarded-for": "192.0.2.1",
    "x-request-id": "walrus-walrus",
  };
  const requests = [
    ["/api/v1/escalations", "/api/v1/escalations", JSON.stringify({ title: "walrus" })],
    ["/api/v1/escalations?q=walrus", "/api/v1/escalations"],
    ["/api/v1/hooks/promptise/walrus", "/api/v1/hooks/promptise/{token}", "{}"],
    ["/api/v1/walrus", "other"],
    ["/join/walrus", "/join/[token]"],
  ];
  for (const [path, route, body] of requests) {
    const reply = await fetch(server.url + path, { method: body ? "POST" : "GET", headers, body });
    await reply.text();
    const requestId = reply.headers.get("x-request-id");
    const line = () =>
      JSON.parse(
        server
          .output()
          .split("\n")
          .find((text) => text.includes(requestId)) ?? "{}",
      );
    await expect
      .poll(line)
      .toMatchObject({ requestId, route, status: reply.status, client: "127.0.0.1" });
  }
  expect(server.output()).not.toMatch(/walrus|hp_agent/);
});

test("pages run only their own scripts, cannot be framed, and ignore a forged host", async () => {
  const reply = await fetch(`${server.url}/acme/inbox`, {
    headers: { "x-forwarded-host": "elsewhere.example", "x-forwarded-proto": "https" },
  });
  expect(reply.url).toContain(`${server.url}/sign-in`);
  const policy = reply.headers.get("content-security-policy");
  const [, nonce] = /script-src 'nonce-(\S+)' 'strict-dynamic';/.exec(policy);
  const page = await reply.text();
  for (const script of page.match(/<script[^>]*>/g)) expect(script).toContain(`nonce="${nonce}"`);
  expect(page).not.toContain("elsewhere.example");
  for (const { headers } of [reply, await fetch(`${server.url}/api/v1/docs`)]) {
    expect(headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  }
});

test.each([
  {},
  { origin: "null" },
  { origin: "http://127.0.0.1:1" },
  { origin: "https://elsewhere.example", "x-forwarded-host": "elsewhere.example" },
])("a write to the console with %o is refused", async (headers) => {
  const reply = await fetch(`${server.url}/acme/inbox`, { method: "POST", headers, body: "[]" });
  expect(await reply.json()).toMatchObject({
    status: 403,
    detail: expect.stringContaining("Only pages of"),
  });
});

test.each([
  [[], "10.0.0.1", "10.0.0.1"],
  [["10.0.0.1"], "::ffff:10.0.0.1", "10.0.0.2"],
  [["10.0.0.0/8"], "10.0.0.1", "192.0.2.7"],
  [["10.0.0.0/8"], "192.0.2.9", "192.0.2.9"],
])("trusting %o, a request from %s is by %s", (trusted, remoteAddress, client) => {
  const headers = { "x-forwarded-for": "192.0.2.66, 192.0.2.7, 10.0.0.2" };
  expect(trustProxies(trusted).clientAddress({ socket: { remoteAddress }, headers })).toBe(client);
});
