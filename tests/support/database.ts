import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";

/** Runs one statement on a connection of its own. */
export async function query<Row extends pg.QueryResultRow>(
  databaseUrl: string,
  sql: string,
): Promise<Row[]> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    return (await client.query<Row>(sql)).rows;
  } finally {
    await client.end();
  }
}

async function create(options: string): Promise<string> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const url = new URL(inject("postgresUrl"));
  await query(url.href, `CREATE DATABASE ${name} ${options}`);
  url.pathname = name;
  return url.href;
}

/** The URL of a fresh, migrated database. */
export function createDatabase(): Promise<string> {
  return create("TEMPLATE template1");
}

export function createEmptyDatabase(encoding = "UTF8"): Promise<string> {
  return create(`TEMPLATE template0 ENCODING '${encoding}' LOCALE 'C'`);
}
