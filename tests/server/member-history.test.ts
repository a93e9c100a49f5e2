import { expect, test } from "vitest";
import {
  applyMigration,
  CREATE_LEDGER,
  migrate,
  readMigrations,
  withConnection,
} from "@/lib/server/migrate";
import { createEmptyDatabase, query } from "../support/database";

const idOf = (name: string) => `md5('${name}')::uuid`;
const day = (number: number) => `'2027-01-0${number} 00:00Z'`;
const entry = (on: number, actor: string, event: string, about?: string) => `
  INSERT INTO "HistoryEntry" ("organizationId", event, "actorType", "actorId", "actorName", detail, at)
  VALUES (${idOf("acme")}, '${event}', 'user', ${idOf(actor)}, '', ${about ? `'{"email":"${about}"}'` : "NULL"}, ${day(on)})`;

const STORED = [
  `INSERT INTO "Organization" (id, slug, name, "createdAt") VALUES (${idOf("acme")}, 'acme', 'Acme', ${day(1)})`,
  `INSERT INTO "User" (id, email, name, "passwordHash", "createdAt")
   VALUES (${idOf("ada")}, 'ada', '', 'hash', ${day(1)}), (${idOf("eve")}, 'eve', '', 'hash', ${day(3)})`,
  `INSERT INTO "Membership" ("organizationId", "userId", role, "createdAt")
   VALUES (${idOf("acme")}, ${idOf("ada")}, 'admin', ${day(1)})`,
  `INSERT INTO "OneTimeLink" (id, purpose, "tokenHash", "organizationId", email, role, "expiresAt")
   SELECT md5(email)::uuid, 'invitation', email, ${idOf("acme")}, email, 'admin', ${day(9)}
   FROM unnest(ARRAY['kim', 'spare']) AS email`,
  entry(1, "ada", "organization_created"),
  entry(2, "ada", "invited", "eve"),
  entry(3, "eve", "joined"),
  entry(4, "ada", "member_removed", "eve"),
  entry(5, "ada", "role_set", "eve"),
  entry(6, "eve", "invited", "spare"),
  entry(7, "ada", "member_removed", "eve"),
  entry(8, "ada", "invited", "kim"),
];

test("an upgrade learns past members, invitations' makers and invited accounts from the history", async () => {
  const url = await createEmptyDatabase();
  const migrations = await readMigrations();
  const upgrade = migrations.findIndex(({ name }) => name.endsWith("past_members_and_link_makers"));
  await withConnection(url, async (client) => {
    await client.query(CREATE_LEDGER);
    for (const migration of migrations.slice(0, upgrade)) await applyMigration(client, migration);
    await client.query(STORED.join(";"));
  });
  await migrate(url);

  const spans = await query(url, `SELECT * FROM "PastMembership" ORDER BY "removedAt"`);
  expect(spans.map((span) => [span.joinedAt.getUTCDate(), span.removedAt.getUTCDate()])).toEqual([
    [3, 4],
    [5, 7],
  ]);
  expect(
    await query(url, `SELECT email, "madeById" = ${idOf("ada")} AS "isAdas" FROM "OneTimeLink"`),
  ).toEqual([{ email: "kim", isAdas: true }]);
  expect(await query(url, `SELECT email FROM "User" WHERE unverified`)).toEqual([{ email: "eve" }]);
});
