import { expect, test } from "vitest";
import { setClock } from "@/lib/platform/clock";
import { restoreBackup } from "@/lib/server/backup/restore";
import {
  applyMigration,
  CREATE_LEDGER,
  migrate,
  readMigrations,
  withConnection,
} from "@/lib/server/migrate";
import stored from "../fixtures/0.2.0.json";
import { serveApi } from "../support/api";
import { clientFor } from "../support/client";
import { createEmptyDatabase, query } from "../support/database";
import { asking } from "../support/insights";

serveApi(async ({ secret }) => {
  const url = await createEmptyDatabase();
  await restoreBackup({ url, secret }, "tests/fixtures/0.2.0.backup", () => {});
  return { databaseUrl: url };
});

const calling = (tool, values) => ({ action: { tool, arguments: values } });
const refund = (values) =>
  calling("refund", { order: "ORD-9", amount: 50, currency: "GBP", reason: "Late", ...values });

test("each restored rule is bounded by what it has matched", async () => {
  const { items } = (await clientFor(stored.keys.member).get("/standing-answers")).body;
  const rule = (name) => items.find(({ id }) => id === stored.rules[name]);
  expect(rule("refund")).toMatchObject({
    match: {
      where: [
        { path: "/amount", op: "lte", value: 50 },
        { path: "/currency", op: "in", value: ["EUR", "GBP"] },
      ],
      free: ["/order", "/reason"],
    },
    perDay: 20,
    repeatable: false,
    hits: 6,
  });
  expect(rule("unused")).toMatchObject({ match: { free: [] }, perDay: 10 });
  expect(rule("credit").match).toMatchObject({ maxAmount: 12 });
  expect(rule("reject")).toMatchObject({
    perDay: null,
    text: expect.stringContaining("Never on prod"),
  });
});

test("their usual asks still pass, and others go to a person", async () => {
  setClock(new Date(stored.at));
  const agent = clientFor(stored.keys.agent);
  const skip = (title) => ({ ...asking("Skip it?"), title });
  for (const [request, status] of [
    [refund({}), "decided"],
    [refund({}), "pending"],
    [refund({ amount: -90_000 }), "pending"],
    [refund({ currency: "BTC" }), "pending"],
    [refund({ quantity: 100_000 }), "pending"],
    [calling("coupon", { percent: 10 }), "decided"],
    [calling("coupon", { percent: 10, uses: 1000 }), "pending"],
    [calling("restart", { service: "web" }), "decided"],
    [calling("restart", { service: "web" }), "decided"],
    [calling("restart", { service: "database" }), "pending"],
    [skip("Import failed on the supplier feed"), "decided"],
    [skip("The nightly database backup failed"), "pending"],
    [asking("Should I reopen ticket 99?"), "decided"],
    [asking("Give a $12 credit on order 9?"), "decided"],
    [asking("Give a $50000 credit on order 9?"), "pending"],
  ]) {
    expect((await agent.raise(request)).status, JSON.stringify(request)).toBe(status);
  }
});

test("an upgrade in place bounds a rule too, and keeps restricted values restricted", async () => {
  const url = await createEmptyDatabase();
  const migrations = await readMigrations();
  const id = "md5('any')::uuid";
  const where = [{ path: "/change", op: "lt", value: 0 }];
  const rule = JSON.stringify({ match: { tool: "adjust", where }, answer: { verdict: "approve" } });
  const request = JSON.stringify(calling("adjust", { change: -4, desk: "payroll" }));
  await withConnection(url, async (client) => {
    await client.query(CREATE_LEDGER);
    for (const migration of migrations.slice(0, 10)) await applyMigration(client, migration);
    await client.query(`
      INSERT INTO "Organization" (id, slug, name, "createdAt") VALUES (${id}, 'acme', 'Acme', now());
      INSERT INTO "Agent" (id, "organizationId", name, "createdAt") VALUES (${id}, ${id}, 'bot', now());
      INSERT INTO "StandingAnswer" (id, "organizationId", definition, "ownerId", "ownerName", "createdAt")
      VALUES (${id}, ${id}, '${rule}', ${id}, 'Ada', now());
      INSERT INTO "Escalation" (id, "organizationId", "agentId", test, version, kind, status, urgency,
        title, tool, request, "askHash", occurrences, "createdAt", "closedAt", "dueAt", "wasAllowed", step, words,
        verdict, reply, "decidedByType", "decidedById", "decidedByName", "restrictedTo")
      VALUES (${id}, ${id}, ${id}, false, 1, 'approval', 'decided', 'normal', '', 'adjust', '${request}', '', 1,
        now(), now(), now(), false, 0, '', 'approve', '{}', 'rule', ${id}, 'Ada', ${id})`);
  });
  await migrate(url);

  const [upgraded] = await query(url, `SELECT id, definition FROM "StandingAnswer"`);
  expect(JSON.parse(upgraded.definition)).toMatchObject({
    match: {
      where: [{ op: "gte", value: -4 }, ...where, { path: "/desk", value: "payroll" }],
      free: [],
    },
    restrictedTo: upgraded.id,
  });
  expect(await query(url, `SELECT event, "actorName" FROM "HistoryEntry"`)).toEqual([
    { event: "standing_answer_changed", actorName: "Holdpoint" },
  ]);
});
