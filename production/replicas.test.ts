import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { apiClient, approval, question } from "@/e2e/support/client";
import { CHANNEL } from "@/lib/platform/events/publish";
import { PATIENTLY, serverForTest } from "@/tests/server/support";
import { query } from "@/tests/support/database";
import { expectCoreLoop, externalDatabase } from "./support/installations";
import { startPgBouncer } from "./support/programs";

test("three replicas behind PgBouncer act as one", async () => {
  const { DATABASE_URL, HOLDPOINT_SECRET } = await externalDatabase();
  // Times must come out right whatever the database's own zone.
  const name = new URL(DATABASE_URL).pathname.slice(1);
  await query(DATABASE_URL, `ALTER DATABASE ${name} SET TimeZone = 'Asia/Tokyo'`);
  const pooled = { DATABASE_URL: await startPgBouncer(DATABASE_URL), HOLDPOINT_SECRET };
  await expect(serverForTest(pooled)).rejects.toThrow("Set DATABASE_DIRECT_URL");
  const variables = { ...pooled, DATABASE_DIRECT_URL: DATABASE_URL };
  const replicas = await Promise.all([1, 2, 3].map(() => serverForTest(variables)));
  const urls = replicas.map(({ url }) => url);
  const keys = await replicas[0].createKeys();
  const agents = urls.map((url) => apiClient(url, keys.agentKey));
  const member = apiClient(urls[0], keys.memberKey);

  const raised = await Promise.all(Array.from({ length: 20 }, () => expectCoreLoop(keys, ...urls)));
  const { items } = await member.succeed("GET", "/escalations");
  expect(items.map(({ createdAt }) => createdAt).sort()).toEqual(
    raised.map(({ createdAt }) => createdAt).sort(),
  );

  // Reports set their planner options for one transaction, which a pooler must accept.
  expect(await member.succeed("GET", "/metrics")).toMatchObject({ raised: 20 });

  // A rule made on one applies on all.
  const rule = {
    match: { question: "Which region?" },
    answer: { answers: [{ selected: ["EU"] }] },
  };
  await member.succeed("POST", "/standing-answers", rule);
  for (const agent of agents) {
    await expect
      .poll(async () => (await agent.raise(question())).status, PATIENTLY)
      .toBe("decided");
  }

  // Each has a timer for the deadline, and one of them expires it.
  const { id } = await agents[0].raise({ ...approval(), expiresAt: new Date(Date.now() + 2000) });
  for (const waited of await Promise.all(agents.map((agent) => agent.wait(id)))) {
    expect(waited.status).toBe("expired");
  }
  expect(
    await query(DATABASE_URL, `SELECT FROM "HistoryEntry" WHERE event = 'expired'`),
  ).toHaveLength(1);

  // What a replica commits with its last breath, and never announces, still wakes the waiter.
  const unannounced = await agents[0].raise(approval());
  const waiting = agents[2].wait(unannounced.id);
  await agents[2].get(unannounced.id);
  await query(
    DATABASE_URL,
    `UPDATE "Escalation" SET status = 'expired', "closedAt" = now() WHERE status = 'pending'`,
  );
  await replicas[1].signal("SIGKILL");
  expect((await waiting).status).toBe("expired");

  await query(
    DATABASE_URL,
    `UPDATE "ApiKey" SET "revokedAt" = now(); NOTIFY ${CHANNEL}, 'test access'`,
  );
  for (const agent of [agents[0], agents[2]]) {
    await expect
      .poll(async () => (await agent.call("GET", "/outcomes")).status, PATIENTLY)
      .toBe(401);
  }
});

test("SIGTERM releases waiters, and finishes a request that is still arriving", async () => {
  const server = await serverForTest(await externalDatabase());
  const { agentKey } = await server.createKeys();
  const agent = apiClient(server.url, agentKey);
  const { id } = await agent.raise(question());
  const headers = { authorization: `Bearer ${agentKey}`, expect: "100-continue" };
  const arriving = request(`${server.url}/api/v1/escalations`, { method: "POST", headers });
  const waiting = request(`${server.url}/api/v1/escalations/${id}?wait=55`, { headers }).end();
  await Promise.all([once(arriving, "continue"), once(waiting, "continue")]);

  const ended = server.signal("SIGTERM");
  expect((await once(waiting, "response"))[0].statusCode).toBe(200);
  expect((await once(arriving.end(JSON.stringify(question())), "response"))[0].statusCode).toBe(
    201,
  );
  expect((await ended).status).toBe(0);
});
