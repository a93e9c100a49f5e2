import { join } from "node:path";
import { configure } from "../platform/config";
import type { Secrets } from "../platform/keyring";
import { openEmbeddedDatabase, type ServerOptions } from "./embedded/database";
import { storedSecret } from "./files";
import { migrate } from "./migrate";
import { stopServices } from "./services";
import type { ServerSettings } from "./settings";

/** Does the work on a running database, past any pooler, then lets go of it. */
export async function withDatabase<T>(
  settings: ServerSettings,
  work: (database: Secrets & { url: string }) => Promise<T>,
  server?: ServerOptions,
): Promise<T> {
  const { dataFolder, databaseUrl, directUrl, oldSecret } = settings;
  const database = databaseUrl
    ? { url: directUrl ?? databaseUrl, close: undefined }
    : await openEmbeddedDatabase(dataFolder, server);
  try {
    const secret = settings.secret ?? (await storedSecret(join(dataFolder, "secret")));
    return await work({ url: database.url, secret, oldSecret });
  } finally {
    await database.close?.();
  }
}

/** The same, once the database is migrated and this process is configured for it. */
export function withInstallation<T>(
  settings: ServerSettings,
  work: () => Promise<T>,
  server?: ServerOptions,
): Promise<T> {
  const model = settings.model
    ? {
        name: settings.model,
        entailment: settings.entailmentModel,
        cacheFolder: join(settings.dataFolder, "models"),
      }
    : undefined;
  return withDatabase(
    settings,
    async ({ url, secret }) => {
      await migrate(url);
      configure({ ...settings, databaseUrl: settings.databaseUrl ?? url, secret, model });
      return work().finally(stopServices);
    },
    server,
  );
}
