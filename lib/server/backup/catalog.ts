import pg from "pg";
import type { Migration } from "../migrate";
import type { BackupHeader, BackupTable } from "./format";

// Nothing here names a table, so a backup covers whatever the migrations have made.

const quoted = pg.escapeIdentifier;
const CREATED =
  /^CREATE (?:OR REPLACE |UNLOGGED )?(TABLE|VIEW|TYPE|FUNCTION|SEQUENCE) (?:IF NOT EXISTS )?("[^"]+"|\w+)/gim;

/** Whatever the database's own settings, values are written alike and nothing is cut off. */
export const SESSION = `
  SET DateStyle = ISO; SET TIME ZONE 'UTC'; SET extra_float_digits = 3; SET bytea_output = hex;
  SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0`;

export function withColumns({ name, columns }: BackupTable): string {
  return `${quoted(name)} (${columns.map(quoted).join(", ")})`;
}

/** Another program's objects in the same schema are left alone. */
function madeBy(migrations: Migration[]): (object: { name: string }) => boolean {
  const scripts = migrations.map(({ script }) => script).join("\n");
  const created = [...scripts.matchAll(CREATED)].map((match) => match[2]);
  return ({ name }) => scripts.includes(quoted(name)) || created.includes(name);
}

export async function listTables(
  client: pg.Client,
  migrations: Migration[],
): Promise<BackupTable[]> {
  const { rows } = await client.query<BackupTable>(`
    SELECT relname AS name, array_agg(attname::text ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
  return rows.filter(madeBy(migrations));
}

export async function listSequences(client: pg.Client): Promise<BackupHeader["sequences"]> {
  const { rows } = await client.query(`
    SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  return rows;
}

export async function dropEverything(client: pg.Client, migrations: Migration[]): Promise<void> {
  for (const [, kind, name] of migrations.flatMap(({ script }) => [...script.matchAll(CREATED)])) {
    await client.query(`DROP ${kind} IF EXISTS ${name} CASCADE`);
  }
  await client.query("DELETE FROM _prisma_migrations");
}

/**
 * Takes off the foreign keys, indexes and triggers, so that tables load quickly and in any order.
 * Returns the statements that put them back, which also checks the data against them.
 */
export async function dropConstraints(client: pg.Client, tables: BackupTable[]): Promise<string[]> {
  const { rows } = await client.query<{ off: string; on: string }>(
    `SELECT 1 AS step, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS off,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS on
     FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[])
     UNION ALL
     SELECT 2, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
     FROM pg_index WHERE indrelid = ANY($1::regclass[])
       AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype <> 'f')
     UNION ALL
     SELECT 3, format('ALTER TABLE %s DISABLE TRIGGER USER', name), format('ALTER TABLE %s ENABLE TRIGGER USER', name)
     FROM unnest($1::regclass[]) AS name
     ORDER BY step`,
    [tables.map(({ name }) => quoted(name))],
  );
  for (const { off } of rows) await client.query(off);
  return rows.map((row) => row.on).reverse();
}
