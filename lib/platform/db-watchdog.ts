import pg from "pg";

const SUSPICIOUS_MS = 2000;
const PROBE_MS = 3000;

async function answers(options: pg.ClientConfig): Promise<boolean> {
  const limits = { connectionTimeoutMillis: PROBE_MS, query_timeout: PROBE_MS };
  const probe = new pg.Client({ ...options, ...limits }).on("error", () => {});
  try {
    await probe.connect();
    await probe.query("SELECT 1");
    return true;
  } catch (error) {
    // A refusal for having too many connections comes from a database that is at work.
    return error instanceof pg.DatabaseError && error.code === "53300";
  } finally {
    void probe.end();
  }
}

/**
 * A database that falls silent would leave queries hanging for minutes. When one takes long, this
 * asks on a new connection whether anyone is there, and if not, fails them all. A query that is
 * merely slow runs on.
 */
export function watchForSilence(pool: pg.Pool, probeOptions: pg.ClientConfig): void {
  const open = new Set<pg.PoolClient>();
  const busySince = new Map<pg.PoolClient, number>();
  let isWatching = false;

  async function look(): Promise<void> {
    const [oldest = Number.POSITIVE_INFINITY] = busySince.values();
    if (performance.now() - oldest >= SUSPICIOUS_MS && !(await answers(probeOptions))) {
      for (const client of open) (client as unknown as pg.Client).connection.stream.destroy();
    }
    isWatching = false;
    if (busySince.size > 0) watch();
  }

  function watch(): void {
    if (!isWatching) setTimeout(look, SUSPICIOUS_MS / 2).unref();
    isWatching = true;
  }

  // A lost connection also fails the query under way, which reports it.
  pool.on("connect", (client) => open.add(client.on("error", () => {})));
  pool.on("remove", (client) => open.delete(client));
  pool.on("release", (_error, client) => busySince.delete(client));
  pool.on("acquire", (client) => {
    busySince.set(client, performance.now());
    watch();
  });
}
