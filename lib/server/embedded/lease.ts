import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { CommandError, hasCode, messageOf } from "../command-error";
import type { Cluster } from "./cluster";
import { runningPostmaster, startPostmaster, stopPostmaster } from "./postmaster";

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

async function connect(url: string): Promise<Lease> {
  const connection = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  // Holders watch for "end", which follows every error.
  connection.on("error", () => {});
  await connection.connect();
  try {
    await connection.query(`SELECT pg_advisory_lock_shared(${USERS_LOCK})`);
  } catch (error) {
    await connection.end();
    throw error;
  }
  return { url, connection };
}

/** Joins the running database, starting it if need be and waiting out its recovery or shutdown. */
export async function takeLease(cluster: Cluster): Promise<Lease> {
  const deadline = performance.now() + LONGEST_RECOVERY_MS;
  let failures = 0;
  while (performance.now() < deadline) {
    try {
      const postmaster = await runningPostmaster(cluster.folder);
      if (postmaster?.ready) return await connect(cluster.url(postmaster.port));
      await (postmaster ? sleep(RETRY_MS) : startPostmaster(cluster));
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
