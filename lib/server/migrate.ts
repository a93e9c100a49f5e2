import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { migrateQueue } from "../deliveries/queue";
import { boundStoredRules } from "../standing-answers/bound-stored";
import { CommandError, messageOf } from "./command-error";
import { packageRoot } from "./paths";

export const migrationsFolder = join(packageRoot, "prisma", "migrations");

/** The lock and table that Prisma's own command line uses, so that it stays usable. */
const PRISMA_LOCK = 72707369;
export const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

const BACKUP_LOCK = 7_301_002;

/** What SQL cannot do. Each runs after its migration's script, in the same transaction. */
const DATA_STEPS: Record<string, (client: pg.Client) => Promise<void>> = {
  "20270102161151_bounded_standing_answers": boundStoredRules,
};

export interface Migration {
  name: string;
  script: string;
  checksum: string;
}

export async function readMigrations(): Promise<Migration[]> {
  const entries = await readdir(migrationsFolder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const script = await readFile(join(migrationsFolder, name, "migration.sql"), "utf8");
      return { name, script, checksum: createHash("sha256").update(script).digest("hex") };
    }),
  );
}

async function requireUtf8(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ server_encoding: string }>("SHOW server_encoding");
  const encoding = rows[0]?.server_encoding;
  if (encoding !== "UTF8") {
    throw new CommandError(`The database's encoding is ${encoding}. Create one with UTF8.`);
  }
}

/** Refuses a database that has one which this version does not know. */
export async function appliedMigrations(client: pg.Client): Promise<Migration[]> {
  const ledger = await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (!ledger.rowCount) return [];
  const migrations = await readMigrations();
  const { rows: applied } = await client.query<Omit<Migration, "script">>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`,
  );
  for (const { name, checksum } of applied) {
    if (!migrations.some((known) => known.name === name && known.checksum === checksum)) {
      throw new CommandError(
        `The database was migrated by another version of Holdpoint (${name}). Use that version or a later one.`,
      );
    }
  }
  return migrations.filter((migration) => applied.some(({ name }) => name === migration.name));
}

export async function applyMigration(
  client: pg.Client,
  { name, script, checksum }: Migration,
): Promise<void> {
  await client.query("SELECT pg_advisory_xact_lock($1)", [BACKUP_LOCK]);
  try {
    await client.query(script);
    await DATA_STEPS[name]?.(client);
  } catch (error) {
    throw new CommandError(`Migration ${name} failed and was undone: ${messageOf(error)}`);
  }
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  );
}

/** Applies the next pending migration in a transaction of its own. False when none is left. */
async function applyNext(client: pg.Client): Promise<boolean> {
  await client.query("BEGIN");
  await client.query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
  await client.query(CREATE_LEDGER);
  const applied = (await appliedMigrations(client)).map(({ name }) => name);
  const next = (await readMigrations()).find(({ name }) => !applied.includes(name));
  if (next) await applyMigration(client, next);
  await client.query("COMMIT");
  return next !== undefined;
}

/** For as long as this client stays connected. A start that has nothing to apply is not held up. */
export async function holdOffMigrations(client: pg.Client): Promise<void> {
  await client.query("SELECT pg_advisory_lock_shared($1)", [BACKUP_LOCK]);
}

export async function withConnection(
  databaseUrl: string,
  work: (client: pg.Client) => Promise<void>,
): Promise<void> {
  const client = new pg.Client({ connectionString: databaseUrl, connectionTimeoutMillis: 10_000 });
  // A lost connection also fails the running query, which reports it.
  client.on("error", () => {});
  await client.connect().catch((error) => {
    throw new CommandError(`Cannot connect to the database: ${messageOf(error)}`);
  });
  await work(client).finally(() => client.end());
}

/** Brings the database up to date. Any number of processes may do so at once. */
export function migrate(databaseUrl: string): Promise<void> {
  return withConnection(databaseUrl, async (client) => {
    await requireUtf8(client);
    while (await applyNext(client));
    // Held until this client ends, since two first starts would both create the queue's schema.
    await client.query("BEGIN");
    await client.query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
    await migrateQueue(databaseUrl);
  });
}
