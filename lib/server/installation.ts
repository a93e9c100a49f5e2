import { join } from "node:path";
import { configure } from "../config";
import { openEmbeddedDatabase, type ServerOptions } from "./embedded/database";
import { storedSecret } from "./files";
import { migrate } from "./migrate";
import { stopServices } from "./services";
import type { Settings } from "./settings";

/** Does the work on a running, migrated and configured database, then lets go of it. */
export async function withInstallation<T>(
  settings: Settings,
  work: () => Promise<T>,
  server?: ServerOptions,
): Promise<T> {
  const { dataFolder, url, rateLimit, allowHosts } = settings;
  const database = settings.databaseUrl
    ? { url: settings.databaseUrl, close: undefined }
    : await openEmbeddedDatabase(dataFolder, server);
  try {
    const secret = settings.secret ?? (await storedSecret(join(dataFolder, "secret")));
    await migrate(database.url);
    const model = settings.model
      ? { name: settings.model, cacheFolder: join(dataFolder, "models") }
      : undefined;
    configure({ databaseUrl: database.url, secret, url, rateLimit, allowHosts, model });
    return await work().finally(stopServices);
  } finally {
    await database.close?.();
  }
}
