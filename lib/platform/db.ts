import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { type Prisma, PrismaClient } from "../generated/prisma/client";
import { config } from "./config";
import { watchForSilence } from "./db-watchdog";
import { log } from "./log";
import { singleton } from "./singleton";

export type Transaction = Prisma.TransactionClient;

export interface Statement {
  text: string;
  values: unknown[];
}

const CONNECT_TIMEOUT_MS = 5000;

// A prepared statement keeps its plan. One made while the table was small would scan it for ever.
const BY_INDEX_ONLY = [
  "enable_seqscan=off",
  "enable_hashjoin=off",
  "enable_mergejoin=off",
  "plan_cache_mode=force_generic_plan",
];

// The default assumes spinning disks, and so prefers reading a whole table to using an index.
const FLASH_STORAGE = "random_page_cost=1.1";

// Prisma's adapter reads and writes times as if every session had these.
const TIME_FORMAT = ["TimeZone=UTC", "DateStyle=ISO"];

// Enough to group and sort a year's facts without writing them to disk.
const REPORT_MEMORY = "work_mem='64MB'";
// This also limits how long a report waits for one of its pool's two connections.
const REPORT_CONNECT_TIMEOUT_MS = 60_000;

const IDLE_MS = 60_000;
const KEEP_ALIVE_MS = 10_000;

const hot = singleton<{ pool?: pg.Pool }>("hotPool", () => ({}));
const reports = singleton<{ pool?: pg.Pool }>("reportPool", () => ({}));
const closers = singleton("poolClosers", () => new Set<() => Promise<void>>());

// One for each bundle: a client knows only its own bundle's pools and SQL fragments.
let client: PrismaClient | undefined;

function addressed(connectionString: string): pg.ClientConfig {
  return {
    connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
  };
}

/** The driver would let an address's `options` replace ours, so they are taken out to be merged. */
function splitOffOptions(url: string): { address: string; options: string[] } {
  const [base, ...query] = url.split("?");
  const parameters = new URLSearchParams(query.join("?"));
  const options = parameters.getAll("options");
  parameters.delete("options");
  return { address: options.length > 0 ? `${base}?${parameters}` : url, options };
}

/** For a session of its own, past any pooler. */
export function directOptions(settings: string[] = []): pg.ClientConfig {
  const { address, options } = splitOffOptions(config().directUrl ?? config().databaseUrl);
  const asOptions = (list: string[]): string[] => list.map((setting) => `-c ${setting}`);
  // The last value of a setting wins.
  const merged = [
    ...asOptions(["jit=off", FLASH_STORAGE]),
    ...options,
    ...asOptions([...TIME_FORMAT, ...settings]),
  ];
  return { ...addressed(address), options: merged.join(" ") };
}

/** Each transaction may land on another session, where a statement's name means nothing. */
function leaveStatementsUnnamed(connection: pg.ClientBase): void {
  const query = connection.query.bind(connection) as (...parameters: unknown[]) => unknown;
  Object.assign(connection, {
    query: (statement: string | pg.QueryConfig, ...rest: unknown[]) =>
      query(typeof statement === "string" ? statement : { ...statement, name: undefined }, ...rest),
  });
}

/** Behind a pooler every statement is planned afresh, so it needs no planner settings. */
function connectionOptions(settings: string[] = []): pg.PoolConfig {
  if (!config().directUrl) return directOptions(settings);
  return {
    ...addressed(config().databaseUrl),
    async onConnect(connection) {
      leaveStatementsUnnamed(connection);
      // These are among the few settings that PgBouncer carries from one session to the next.
      await connection.query(TIME_FORMAT.map((setting) => `SET ${setting}`).join("; "));
    },
  };
}

function openPool(options: pg.PoolConfig, onClose: () => void): pg.Pool {
  const pool = new pg.Pool(options);
  pool.on("error", (error) => log().warn({ error }, "Lost an idle database connection"));
  watchForSilence(pool, directOptions());
  closers().add(() => {
    onClose();
    return pool.end();
  });
  return pool;
}

/** For the few statements on the agents' path, which a slow screen must never hold up. */
export function hotPool(): pg.Pool {
  const state = hot();
  state.pool ??= openPool(
    { ...connectionOptions(BY_INDEX_ONLY), max: 5, idleTimeoutMillis: 0 },
    () => {
      state.pool = undefined;
    },
  );
  return state.pool;
}

/**
 * Reports queue for these two connections. However many run, they leave the other pools free, and
 * keep at most two of the database's cores busy.
 */
function reportPool(): pg.Pool {
  const state = reports();
  const limits = { idleTimeoutMillis: IDLE_MS, connectionTimeoutMillis: REPORT_CONNECT_TIMEOUT_MS };
  state.pool ??= openPool({ ...connectionOptions(), ...limits, max: 2 }, () => {
    state.pool = undefined;
  });
  return state.pool;
}

async function inTransaction<Result>(
  pool: pg.Pool,
  work: (connection: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const connection = await pool.connect();
  try {
    await connection.query("BEGIN");
    const result = await work(connection);
    await connection.query("COMMIT");
    connection.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, whatever state it is in.
    connection.release(true);
    throw error;
  }
}

/** Runs several hot statements as one transaction. */
export function inHotTransaction<Result>(
  work: (connection: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  return inTransaction(hotPool(), work);
}

/** Runs a query that may read a great many rows, such as a dashboard's. */
export function queryReport<Row>(
  { text, values }: Statement,
  settings: string[] = [],
): Promise<Row[]> {
  const all = [REPORT_MEMORY, "jit=off", FLASH_STORAGE, ...settings];
  return inTransaction(reportPool(), async (connection) => {
    // Set for the transaction, because a pooler does not keep a session's settings.
    await connection.query(all.map((setting) => `SET LOCAL ${setting}`).join("; "));
    return (await connection.query(text, values)).rows;
  });
}

export function db(): PrismaClient {
  if (client) return client;
  const pool = openPool({ ...connectionOptions(), max: 8, idleTimeoutMillis: IDLE_MS }, () => {
    client = undefined;
  });
  client = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: CONNECT_TIMEOUT_MS, timeout: 15_000 },
  });
  return client;
}

export async function closeDatabase(): Promise<void> {
  const closing = [...closers()].map((close) => close());
  closers().clear();
  await Promise.all(closing);
}
