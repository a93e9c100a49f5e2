import { existsSync } from "node:fs";
import { chown, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hasCode } from "../command-error";
import { storedSecret } from "../files";
import { isRoot, runAsOwner, unprivilegedAccount } from "./account";
import { findBinaries } from "./binaries";

const USER = "holdpoint";
/** Under the plain C locale, case folding and trigrams ignore all but ASCII. */
const LOCALE = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";

/** PostgreSQL's files inside a data folder, and what it takes to use them. */
export interface Cluster {
  folder: string;
  portFile: string;
  /** The path of `pg_ctl`, looked for only when there is something to start or stop. */
  control(): Promise<string>;
  url(port: number): string;
}

/** Built aside and renamed, so that a crash or a race never leaves half a cluster. */
async function createCluster(folder: string, password: string): Promise<void> {
  const binaries = await findBinaries();
  const draft = await mkdtemp(`${folder}.`);
  try {
    const passwordFile = join(draft, "password");
    await writeFile(passwordFile, password);
    if (isRoot) {
      const { uid, gid } = await unprivilegedAccount();
      await chown(passwordFile, uid, gid);
      await chown(draft, uid, gid);
    }
    await runAsOwner(join(binaries, "initdb"), draft, (path) => [
      `--pgdata=${path}/cluster`,
      `--pwfile=${path}/password`,
      `--username=${USER}`,
      "--auth=scram-sha-256",
      "--encoding=UTF8",
      `--locale=${LOCALE}`,
    ]);
    await rename(join(draft, "cluster"), folder);
  } catch (error) {
    if (!hasCode(error, "ENOTEMPTY", "EEXIST")) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export async function openCluster(dataFolder: string): Promise<Cluster> {
  const folder = join(dataFolder, "postgres");
  const password = await storedSecret(join(dataFolder, "postgres-password"));
  if (!existsSync(folder)) await createCluster(folder, password);

  const major = Number(await readFile(join(folder, "PG_VERSION"), "utf8"));
  return {
    folder,
    portFile: join(dataFolder, "postgres-port"),
    control: async () => join(await findBinaries(major), "pg_ctl"),
    url: (port) => `postgresql://${USER}:${password}@127.0.0.1:${port}/postgres?sslmode=disable`,
  };
}
