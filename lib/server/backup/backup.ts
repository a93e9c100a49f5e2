import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { access, constants, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type pg from "pg";
import { to as copyTo } from "pg-copy-streams";
import { type Secrets, unwrapKeys } from "../../platform/keyring";
import { CommandError } from "../command-error";
import { appliedMigrations, holdOffMigrations, withConnection } from "../migrate";
import { listSequences, listTables, SESSION, withColumns } from "./catalog";
import {
  type BackupHeader,
  BackupReader,
  CHUNK_BYTES,
  END_OF_PART,
  FORMAT,
  VERSION,
} from "./format";
import { type ReportProgress, rowsOf, withProgress } from "./progress";

export interface BackupSource extends Secrets {
  url: string;
  isSecretGenerated: boolean;
}

async function requireReplaceable(path: string): Promise<void> {
  await access(dirname(path), constants.W_OK);
  const existing = await stat(path).catch(() => undefined);
  if (!existing || (existing.isFile() && existing.size === 0)) return;
  const reader = new BackupReader(path);
  const isBackup = existing.isFile() && (await reader.header().catch(() => false));
  reader.close();
  if (!isBackup) throw new CommandError(`${path} exists and is not a backup. Name another file.`);
}

async function describe(client: pg.Client, source: BackupSource): Promise<BackupHeader> {
  const migrations = await appliedMigrations(client);
  if (migrations.length === 0) throw new CommandError("There is no installation here to back up.");
  // With the wrong secret, the backup could never be restored.
  const { rows } = await client.query<{ keyring: string }>(`SELECT keyring FROM "Installation"`);
  if (rows.some(({ keyring }) => unwrapKeys(keyring, source).isUnderOld)) {
    throw new CommandError(
      "The keys are still under HOLDPOINT_OLD_SECRET. Start Holdpoint once with both secrets, then back up.",
    );
  }
  return {
    format: FORMAT,
    version: VERSION,
    createdAt: new Date().toISOString(),
    migrations: migrations.map(({ name, checksum }) => ({ name, checksum })),
    tables: await listTables(client, migrations),
    sequences: await listSequences(client),
    secret: source.isSecretGenerated ? source.secret : undefined,
  };
}

async function* partsOf(client: pg.Client, header: BackupHeader, report: ReportProgress) {
  yield JSON.stringify(header);
  yield END_OF_PART;
  for (const table of header.tables) {
    const rows = client.query(copyTo(`COPY ${withColumns(table)} TO STDOUT`));
    yield* rows;
    yield END_OF_PART;
    if (rows.rowCount > 0) report(rowsOf(table.name, rows.rowCount));
  }
}

/** Writes one snapshot of the database as it is, unmigrated. Nothing else has to wait for it. */
export async function backUp(
  source: BackupSource,
  path: string,
  report: ReportProgress,
): Promise<void> {
  await requireReplaceable(path);
  const draft = `${path}.${randomUUID()}.partial`;
  await withConnection(source.url, async (client) => {
    await client.query(SESSION);
    await holdOffMigrations(client);
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    const header = await describe(client, source);
    const file = createWriteStream(draft, { mode: 0o600, flush: true });
    const gzip = createGzip({ level: 1, chunkSize: CHUNK_BYTES });
    try {
      await withProgress(
        report,
        () => `${Math.round(file.bytesWritten / 1e6)} MB written…`,
        () => pipeline(partsOf(client, header, report), gzip, file),
      );
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  });
}
