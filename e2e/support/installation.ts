import { configure } from "@/lib/platform/config";
import { loadKeyring } from "@/lib/platform/keyring";
import { openEmbeddedDatabase } from "@/lib/server/embedded/database";
import { removeFolder, temporaryFolder } from "@/lib/server/embedded/throwaway";
import { stopServices } from "@/lib/server/services";
import { startServer } from "@/tests/support/server-process";

const secret = "a secret for browser tests";

/** A real server, and this process on the same database, to arrange and inspect it. */
export async function openInstallation() {
  const folder = await temporaryFolder();
  let database = await openEmbeddedDatabase(folder);
  let server = await startServer({
    DATABASE_URL: database.url,
    HOLDPOINT_SECRET: secret,
    HOLDPOINT_ALLOW_HOSTS: "127.0.0.1",
  });
  configure({ databaseUrl: database.url, secret, url: server.url, rateLimit: 12_000 });
  await loadKeyring();
  const first = server;
  return {
    url: server.url,
    output: () => server.output(),
    async whileStopped(work: () => Promise<void>) {
      await server.signal("SIGKILL");
      try {
        await work();
      } finally {
        server = await startServer(server.variables);
      }
    },
    async whileDatabaseIsAway(work: () => Promise<void>) {
      await database.close();
      try {
        await work();
      } finally {
        database = await openEmbeddedDatabase(folder);
      }
    },
    async close() {
      await stopServices();
      await server.stop();
      await first.stop();
      await database.close();
      await removeFolder(folder);
    },
  };
}

export type Installation = Awaited<ReturnType<typeof openInstallation>>;
