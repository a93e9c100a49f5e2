import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { CommandError, hasCode, messageOf } from "../command-error";
import type { Cluster } from "./cluster";
import { removeLockFile, runningPostmaster, startPostmaster, stopPostmaster } from "./postmaster";

// The database keeps the list of its own users as advisory locks. They end with their
// connection, so a killed process leaves nothing stale behind.
const USERS_LOCK = "hashtext('holdpoint.users')";
const SERVER_LOCK = "hashtext('holdpoint.server')";
const LOCK_NOT_AVAILABLE = "55P03";
const CANNOT_CONNECT_NOW = "57P03";

const RETRY_MS = 100;
const LONGEST_RECOVERY_MS = 300_000;
/** A start can lose a race, or meet a crashed server's last processes. Both pass quickly. */
const MOST_FAILURES = 20;

/** While any process holds a lease, no other stops the database. */
export interface Lease {
  url: string;
  connection: pg.Client;
}

/**
 * A copy of a running folder has the original's lock file, port and password. Paths cannot tell the two
 * apart, since under root the database knows its folder by a descriptor. A new file is in only one.
 */
async function servesFolder(connection: pg.Client, folder: string): Promise<boolean> {
  const probe = `holdpoint-probe-${randomUUID()}`;
  await writeFile(join(folder, probe), "");
  try {
    const { rows } = await connection.query("SELECT size FROM pg_stat_file($1, true)", [probe]);
    return rows[0].size !== null;
  } finally {
    await rm(join(folder, probe), { force: true });
  }
}

/** Nothing, if the database on that port is another folder's. */
async function connect(cluster: Cluster, port: number): Promise<Lease | undefined> {
  const url = cluster.url(port);
  const connection = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  // Holders watch for "end", which follows every error.
  connection.on("error", () => {});
  await connection.connect();
  try {
    if (await servesFolder(connection, cluster.folder)) {
      await connection.query(`SELECT pg_advisory_lock_shared(${USERS_LOCK})`);
      return { url, connection };
    }
  } catch (error) {
    await connection.end();
    throw error;
  }
  await connection.end();
  return undefined;
}

/** Joins the running database, starting it if need be and waiting out its recovery or shutdown. */
export async function takeLease(cluster: Cluster): Promise<Lease> {
  const deadline = performance.now() + LONGEST_RECOVERY_MS;
  let failures = 0;
  while (performance.now() < deadline) {
    try {
      const postmaster = await runningPostmaster(cluster.folder);
      if (postmaster?.ready) {
        const lease = await connect(cluster, postmaster.port);
        if (lease) return lease;
        await removeLockFile(cluster.folder, postmaster);
      } else {
        await (postmaster ? sleep(RETRY_MS) : startPostmaster(cluster));
      }
    } catch (error) {
      if (!hasCode(error, CANNOT_CONNECT_NOW)) failures += 1;
      if (failures < MOST_FAILURES) await sleep(RETRY_MS);
      else if (error instanceof CommandError) throw error;
      else throw new CommandError(`Cannot use the embedded database: ${messageOf(error)}`);
    }
  }
  throw new CommandError(`The database in ${cluster.folder} is stuck starting or stopping.`);
}

/** False when another server has the database. One that was just killed gets a moment to let go. */
export async function claimForServer({ connection }: Lease): Promise<boolean> {
  try {
    await connection.query(
      `SET LOCAL lock_timeout = '1s'; SELECT pg_advisory_lock(${SERVER_LOCK})`,
    );
    return true;
  } catch (error) {
    if (hasCode(error, LOCK_NOT_AVAILABLE)) return false;
    throw error;
  }
}

async function isLastUser(connection: pg.Client): Promise<boolean> {
  // Letting go first keeps two that leave together from each counting on the other.
  await connection.query("SELECT pg_advisory_unlock_all()");
  const { rows } = await connection.query(`SELECT WHERE pg_try_advisory_lock(${USERS_LOCK})`);
  return rows.length > 0;
}

/** The last to leave stops the database. Its lock holds newcomers off until they can start anew. */
export async function returnLease(cluster: Cluster, { connection }: Lease): Promise<void> {
  // Should the question fail, the database is already going down.
  const last = await isLastUser(connection).catch(() => false);
  try {
    if (last) await stopPostmaster(cluster);
  } finally {
    await connection.end();
  }
}
