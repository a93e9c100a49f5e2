import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { config } from "./config";
import { type Prisma, PrismaClient } from "./generated/prisma/client";
import { log } from "./log";
import { singleton } from "./singleton";

export type Transaction = Prisma.TransactionClient;

const CONNECT_TIMEOUT_MS = 5000;

const connections = singleton<{ pool?: pg.Pool; prisma?: PrismaClient }>("db", () => ({}));

export function connectionOptions(): pg.ClientConfig {
  return {
    connectionString: config().databaseUrl,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    // Prisma's adapter reads and writes times as if the session were in UTC.
    options: "-c TimeZone=UTC",
  };
}

function openPool(): pg.Pool {
  const opened = new pg.Pool({ ...connectionOptions(), max: 10, idleTimeoutMillis: 0 });
  opened.on("error", (error) => log().warn({ error }, "Lost an idle database connection"));
  return opened;
}

/** For the few hot statements. Everything else goes through `db()`. */
export function pool(): pg.Pool {
  const state = connections();
  state.pool ??= openPool();
  return state.pool;
}

export function db(): PrismaClient {
  const state = connections();
  state.prisma ??= new PrismaClient({
    adapter: new PrismaPg(pool()),
    transactionOptions: { maxWait: CONNECT_TIMEOUT_MS, timeout: 15_000 },
  });
  return state.prisma;
}

export async function closeDatabase(): Promise<void> {
  const state = connections();
  await state.prisma?.$disconnect();
  await state.pool?.end();
  state.prisma = undefined;
  state.pool = undefined;
}
