import type { RunnerOptions } from "graphile-worker";
import pg from "pg";

/** The queue reconnects by itself, and its log would repeat what requests already report. */
export async function queueOptions(pgPool: pg.Pool): Promise<RunnerOptions> {
  const { Logger } = await import("graphile-worker");
  const ignore = (): void => {};
  pgPool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return { pgPool, logger: new Logger(() => ignore) };
}

/** graphile-worker keeps its own schema, which must exist before anything is queued. */
export async function migrateQueue(connectionString: string): Promise<void> {
  const { runMigrations } = await import("graphile-worker");
  const pool = new pg.Pool({ connectionString, max: 1 });
  try {
    await runMigrations(await queueOptions(pool));
  } finally {
    await pool.end();
  }
}
