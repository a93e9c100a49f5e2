import { access, constants, mkdir } from "node:fs/promises";
import { log } from "../../platform/log";
import { CommandError, messageOf } from "../command-error";
import { openCluster } from "./cluster";
import { claimForServer, type Lease, returnLease, takeLease } from "./lease";

export interface EmbeddedDatabase {
  url: string;
  /** Stops the database, unless another process is using it. */
  close(): Promise<void>;
}

export interface ServerOptions {
  /** Called when the database died and could not be brought back at the same address. */
  onLost(error: unknown): void;
}

async function prepareFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new CommandError(
      `HOLDPOINT_DATA must be a folder you can write to (${messageOf(error)}).`,
    );
  }
}

/** A server passes options: it is then the folder's only server, and restarts a dead database. */
export async function openEmbeddedDatabase(
  dataFolder: string,
  server?: ServerOptions,
): Promise<EmbeddedDatabase> {
  await prepareFolder(dataFolder);
  const cluster = await openCluster(dataFolder);
  let lease: Lease | undefined = await takeLease(cluster);
  let renewal: Promise<void> | undefined;
  let closing = false;
  const { url } = lease;

  function watch(held: Lease): void {
    held.connection.once("end", () => {
      lease = undefined;
      if (server && !closing) renewal = renew().catch(server.onLost);
    });
  }

  async function renew(): Promise<void> {
    log().warn("The embedded database went away; starting it again");
    lease = await takeLease(cluster);
    if (lease.url !== url) throw new CommandError("The embedded database lost its port.");
    watch(lease);
    // Should the database die again meanwhile, the watch above takes over.
    await claimForServer(lease).catch(() => {});
  }

  async function close(): Promise<void> {
    closing = true;
    await renewal;
    if (lease) await returnLease(cluster, lease);
  }

  watch(lease);
  if (server && !(await claimForServer(lease))) {
    await close();
    throw new CommandError(
      `Holdpoint is already running on ${dataFolder}. Stop it, or set another HOLDPOINT_DATA.`,
    );
  }
  return { url, close };
}
