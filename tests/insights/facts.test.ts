import pg from "pg";
import { expect, test } from "vitest";
import { Prisma } from "@/lib/generated/prisma/client";
import { mergeGroups } from "@/lib/insights/grouping/regroup";
import { now, secondsFromNow, setClock } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import {
  applyMigration,
  CREATE_LEDGER,
  migrate,
  readMigrations,
  withConnection,
} from "@/lib/server/migrate";
import { createOffice } from "../routing/support";
import { serveApi } from "../support/api";
import { createEmptyDatabase, query } from "../support/database";
import { asking, catchUp, choosing, fileAllDue, groupsOf, idsOf } from "../support/insights";
import { APPROVAL, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("a change that another process commits late is counted as soon as it commits", async () => {
  const { agent, member } = await createTeam();
  const counted = async () => (await member.get("/metrics")).body;
  const { id } = await agent.raise(QUESTION);
  await expect.poll(async () => (await agent.get(`/escalations/${id}`)).body.group).toBeTruthy();

  const other = new pg.Client(config().databaseUrl);
  await other.connect();
  await other.query("BEGIN");
  await other.query(
    `UPDATE "Escalation" SET status = 'expired', "closedAt" = "createdAt" WHERE id = $1`,
    [id],
  );
  // Later transactions come and go while that one stays open.
  await agent.raise({ ...QUESTION, title: "Another" });
  expect(await counted()).toMatchObject({ raised: 2, pending: 2, expired: 0 });
  expect(await counted()).toMatchObject({ raised: 2, pending: 2, expired: 0 });
  await other.query("COMMIT");
  await other.end();
  expect(await counted()).toMatchObject({ raised: 2, pending: 1, expired: 1 });
});

async function expectFactsToMatch(url: string): Promise<void> {
  const columns = Object.keys(Prisma.EscalationFactsScalarFieldEnum).map((name) => `"${name}"`);
  const facts = await query(url, `SELECT * FROM "EscalationFacts" ORDER BY id`);
  expect(facts).not.toEqual([]);
  expect(facts).toEqual(
    await query(url, `SELECT ${columns} FROM "Escalation" WHERE filed AND NOT test ORDER BY id`),
  );
}

async function fileEverything(): Promise<void> {
  await catchUp();
  setClock(secondsFromNow(61));
  await fileAllDue();
}

test("filing changes no figure, and a restricted escalation stays hidden", async () => {
  const { member, linus: outsider, payments, rule, decided } = await createOffice();
  await rule({ match: { tools: ["refund"] }, owner: payments, restricted: true });
  const { id } = await decided(APPROVAL, REJECT);
  await decided(asking("Ship it?"), choosing("Yes"));
  await catchUp();
  const path = `/metrics?to=${now().toISOString()}`;
  const readAll = () =>
    Promise.all([member, outsider].map(async (reader) => (await reader.get(path)).body));
  const before = await readAll();
  expect(before).toMatchObject([
    { raised: 2, overrides: { byTool: [{ label: "refund" }] } },
    { raised: 1, overrides: { byTool: [] } },
  ]);

  await fileEverything();
  expect(await db().escalationFacts.count({ where: { id } })).toBe(1);
  expect(await readAll()).toEqual(before);
});

test("facts follow a change to an escalation that is already filed", async () => {
  const { member, decided } = await createTeam();
  const asked = [
    await decided(asking("Ship it?"), choosing("Yes")),
    await decided(asking("May the parcel go?"), choosing("Yes")),
  ];
  await fileEverything();
  const [moved, kept] = await groupsOf(member, asked);
  await mergeGroups(member.actor, moved, kept);

  const { topRepeats } = (await member.get("/metrics")).body.volume;
  expect(topRepeats).toMatchObject([{ count: 2 }]);
  expect(await idsOf(member, topRepeats[0].items)).toHaveLength(2);
  await expectFactsToMatch(config().databaseUrl);
});

test("an upgrade gives facts to the escalations that are filed and are not tests", async () => {
  const url = await createEmptyDatabase();
  const migrations = await readMigrations();
  const id = "md5('any')::uuid";
  await withConnection(url, async (client) => {
    await client.query(CREATE_LEDGER);
    for (const migration of migrations.slice(0, 10)) await applyMigration(client, migration);
    await client.query(`
      INSERT INTO "Organization" (id, slug, name, "createdAt") VALUES (${id}, 'acme', 'Acme', now());
      INSERT INTO "Agent" (id, "organizationId", name, "createdAt") VALUES (${id}, ${id}, 'bot', now());
      INSERT INTO "Escalation" (id, "organizationId", "agentId", test, filed, version, kind, status,
        urgency, title, tool, labels, request, "askHash", occurrences, "createdAt", "closedAt", "dueAt",
        "wasAllowed", step, words, verdict, "decidedByType", "decidedById", "restrictedTo", "reviewMs")
      SELECT gen_random_uuid(), ${id}, ${id}, test, filed, 1, 'approval', 'decided', 'normal', '',
        'refund', '{team=eu}', '{}', '', 1, '2026-01-01', '2026-01-03', '2026-01-02', false, 0, '',
        'approve', 'user', md5('Ada')::uuid, md5('Payments')::uuid, 4000
      FROM (VALUES (false, true), (true, true), (false, NULL)) AS cases(test, filed)`);
  });
  await migrate(url);
  await expectFactsToMatch(url);
});

test("findings can be read when one tool has had very many decisions", async () => {
  const { member, agent } = await createTeam();
  await query(
    config().databaseUrl,
    `INSERT INTO "EscalationFacts" ("organizationId", id, "agentId", "createdAt", "dueAt", "closedAt",
      status, kind, urgency, "decidedByType", verdict, tool)
    SELECT '${agent.actor.organizationId}', md5(n::text)::uuid, '${agent.actor.id}', now(), now(), now(),
      'decided', 'approval', 'normal', 'user', 'approve', 'refund'
    FROM generate_series(1, 110000) n`,
  );
  expect((await member.get("/findings")).status).toBe(200);
  await db().escalationFacts.deleteMany({ where: { agentId: agent.actor.id } });
});
