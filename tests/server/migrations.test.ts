import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { migrate, readMigrations } from "@/lib/server/migrate";
import { diffToSchema } from "@/scripts/schema-engine";
import { createDatabase, createEmptyDatabase, query } from "../support/database";

describe("migrate", () => {
  test("applies each migration once when several processes start together", async () => {
    const url = await createEmptyDatabase();
    await Promise.all([migrate(url), migrate(url), migrate(url)]);

    const applied = await query(url, "SELECT migration_name FROM _prisma_migrations ORDER BY 1");
    const expected = (await readMigrations()).map(({ name }) => ({ migration_name: name }));
    expect(applied).toEqual(expected);
  });

  test("leaves nothing of a migration that fails", async () => {
    const url = await createEmptyDatabase();
    await query(url, 'CREATE TABLE "Evidence" ()');

    await expect(migrate(url)).rejects.toThrow(/failed and was undone.*Evidence/);
    const tables = await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    expect(tables).toEqual([{ tablename: "Evidence" }]);
  });

  test.each([
    ["it does not know", "migration_name = '9' || migration_name"],
    ["that has changed since", "checksum = 'other'"],
  ])("refuses a database with a migration %s", async (_, change) => {
    const url = await createDatabase();
    await query(url, `UPDATE _prisma_migrations SET ${change}`);
    await expect(migrate(url)).rejects.toThrow("another version of Holdpoint");
  });

  test("refuses a database that is not UTF8", async () => {
    const url = await createEmptyDatabase("SQL_ASCII");
    await expect(migrate(url)).rejects.toThrow("encoding is SQL_ASCII");
  });
});

describe("the drift check", () => {
  const inbox = (rest: string) => `
    DROP INDEX "Escalation_inbox";
    CREATE INDEX "Escalation_inbox" ON "Escalation" ("organizationId", urgency, id) ${rest}`;

  test.each([
    ["an extra column", 'ALTER TABLE "Agent" ADD stray text', '"stray"'],
    ["a missing partial index", 'DROP INDEX "Escalation_key"', '"Escalation_key"'],
    ["an index with no condition", inbox(""), '"Escalation_inbox"'],
    ["an index with another condition", inbox("WHERE status = 'decided'"), '"Escalation_inbox"'],
    ["an extra partial index", 'CREATE INDEX stray ON "Escalation" (id) WHERE test', '"stray"'],
  ])("finds %s", async (_, change, named) => {
    const url = await createDatabase();
    await query(url, change);
    const schema = await readFile("prisma/schema.prisma", "utf8");
    expect(await diffToSchema(url, schema)).toContain(named);
  });
});
