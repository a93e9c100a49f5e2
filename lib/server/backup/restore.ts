import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { holdUnusedApprovals } from "../../escalations/store/holds";
import { CHANNEL, EVERYTHING } from "../../platform/events/publish";
import { type Secrets, unwrapKeys, wrapKeys } from "../../platform/keyring";
import { plural } from "../../platform/text";
import { CommandError, messageOf } from "../command-error";
import {
  appliedMigrations,
  applyMigration,
  type Migration,
  migrate,
  readMigrations,
  withConnection,
} from "../migrate";
import { dropConstraints, dropEverything, listTables, SESSION, withColumns } from "./catalog";
import { type BackupHeader, BackupReader } from "./format";
import { type ReportProgress, rowsOf, withProgress } from "./progress";

export interface RestoreTarget extends Secrets {
  url: string;
  /** The original did nothing after the backup, so no approval in it has been used since. */
  isMove?: boolean;
}

function requireKnown(header: BackupHeader, migrations: Migration[]): void {
  const unknown = header.migrations.find(
    ({ name, checksum }) =>
      !migrations.some((one) => one.name === name && one.checksum === checksum),
  );
  if (unknown) {
    throw new CommandError(`The backup needs a later version of Holdpoint (${unknown.name}).`);
  }
}

async function requireUnused(client: pg.Client): Promise<void> {
  if ((await appliedMigrations(client)).length === 0) return;
  const inUse = await client.query(
    `SELECT FROM "User" UNION ALL SELECT FROM "Organization" LIMIT 1`,
  );
  if (inUse.rowCount) {
    throw new CommandError(
      "This installation is in use. Restore into a new HOLDPOINT_DATA, or an empty database.",
    );
  }
}

/** Locks every table, so that it stays empty. A server that is running waits. */
async function requireEmpty(client: pg.Client, migrations: Migration[]): Promise<void> {
  const tables = await listTables(client, migrations);
  await client.query(`LOCK ${tables.map(({ name }) => pg.escapeIdentifier(name))}`);
  await requireUnused(client);
}

async function load(
  client: pg.Client,
  reader: BackupReader,
  header: BackupHeader,
  report: ReportProgress,
) {
  for (const table of header.tables) {
    // A migration may have put in rows of its own.
    await client.query(`TRUNCATE ${pg.escapeIdentifier(table.name)}`);
    const rows = client.query(copyFrom(`COPY ${withColumns(table)} FROM STDIN (FREEZE)`));
    await pipeline(reader.part(), rows);
    if (rows.rowCount > 0) report(rowsOf(table.name, rows.rowCount));
  }
  await reader.finish();
  for (const { name, value } of header.sequences) {
    await client.query("SELECT setval(to_regclass(quote_ident($1)), $2)", [name, value]);
  }
}

async function rewrapKeys(client: pg.Client, header: BackupHeader, target: Secrets): Promise<void> {
  const { rows } = await client.query<{ keyring: string }>(`SELECT keyring FROM "Installation"`);
  for (const { keyring } of rows) {
    const secrets = { secret: target.secret, oldSecret: header.secret ?? target.oldSecret };
    const advice = "The backup needs the secret that it was made under. Set HOLDPOINT_OLD_SECRET.";
    const { bytes } = unwrapKeys(keyring, secrets, advice);
    await client.query(`UPDATE "Installation" SET keyring = $1`, [wrapKeys(bytes, target.secret)]);
  }
}

async function holdApprovals(client: pg.Client, report: ReportProgress): Promise<void> {
  const held = await holdUnusedApprovals(client);
  if (held === 0) return;
  report(
    `${plural(held, "unused approval")} may have been used after the backup. Confirm each under "On hold" in the console.`,
  );
}

/** One transaction: builds the backup's own schema, fills it, and migrates that to the present. */
export async function restoreBackup(
  target: RestoreTarget,
  path: string,
  report: ReportProgress,
): Promise<void> {
  const { size } = await stat(path);
  const migrations = await readMigrations();
  const reader = new BackupReader(path);
  let stage = () => `${Math.floor((100 * reader.bytesRead) / size)}% read…`;

  async function fill(client: pg.Client, header: BackupHeader): Promise<void> {
    const isBackups = ({ name }: Migration) => header.migrations.some((one) => one.name === name);
    await client.query(`${SESSION}; SET maintenance_work_mem = '256MB'; BEGIN`);
    await requireEmpty(client, migrations);
    await dropEverything(client, migrations);
    for (const migration of migrations.filter(isBackups)) await applyMigration(client, migration);
    const rebuilding = await dropConstraints(client, header.tables);
    await load(client, reader, header, report);
    await rewrapKeys(client, header, target);
    for (const [done, statement] of rebuilding.entries()) {
      stage = () => `Indexing and checking: step ${done + 1} of ${rebuilding.length}…`;
      await client.query(statement);
    }
    for (const { name } of header.tables)
      await client.query(`ANALYZE ${pg.escapeIdentifier(name)}`);
    for (const migration of migrations.filter((one) => !isBackups(one))) {
      stage = () => `Migrating: ${migration.name}…`;
      await applyMigration(client, migration);
    }
    if (!target.isMove) await holdApprovals(client, report);
    await client.query("SELECT pg_notify($1, $2)", [CHANNEL, `restore ${EVERYTHING}`]);
    await client.query("COMMIT");
  }

  try {
    const header = await reader.header();
    requireKnown(header, migrations);
    // Asked first, so that a mistake never migrates or holds up an installation in use.
    await withConnection(target.url, requireUnused);
    await migrate(target.url);
    await withConnection(target.url, (client) =>
      withProgress(
        report,
        () => stage(),
        () => fill(client, header),
      ),
    );
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new CommandError(`The restore failed and was undone: ${messageOf(error)}`);
  } finally {
    reader.close();
  }
}
