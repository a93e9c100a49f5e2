import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { openEmbeddedDatabase } from "@/lib/server/embedded/database";
import { removeFolder, temporaryFolder } from "@/lib/server/embedded/throwaway";
import { killDatabase } from "@/tests/server/support";
import { startServer } from "@/tests/support/server-process";

/** Two replicas on one PostgreSQL, which starts again by itself when it is killed. */
export async function startFleet() {
  const folder = await temporaryFolder();
  const database = await openEmbeddedDatabase(folder, { onLost: console.error });
  const variables = {
    DATABASE_URL: database.url,
    HOLDPOINT_DATA: folder,
    HOLDPOINT_SECRET: randomBytes(16).toString("hex"),
    HOLDPOINT_ALLOW_HOSTS: "127.0.0.1",
    HOLDPOINT_RATE_LIMIT: "100000000",
  };
  const replicas = [await startServer(variables), await startServer(variables)];

  async function untilReady(): Promise<void> {
    for (const { url } of replicas) {
      while (!(await fetch(`${url}/api/v1/health`).catch(() => undefined))?.ok) await sleep(100);
    }
  }

  return {
    databaseUrl: database.url,
    urls: replicas.map(({ url }) => url),
    keys: await replicas[0].createKeys(),
    async killReplica(index: number, signal: NodeJS.Signals, downMs: number) {
      await replicas[index].signal(signal);
      await sleep(downMs);
      replicas[index] = await startServer(replicas[index].variables);
    },
    async killDatabase() {
      await killDatabase(folder);
      await untilReady();
    },
    async stop() {
      await Promise.all(replicas.map((replica) => replica.stop()));
      await database.close();
      await removeFolder(folder);
    },
  };
}

export type Fleet = Awaited<ReturnType<typeof startFleet>>;
