import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { open, stat } from "node:fs/promises";
import { basename } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { CommandError } from "../command-error";

export const isRoot = process.getuid?.() === 0;

export interface Account {
  uid: number;
  gid: number;
}

async function lookUp(name: string): Promise<Account> {
  const id = async (flag: string) => Number((await promisify(execFile)("id", [flag, name])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

/** PostgreSQL refuses to run as root, so root hands its database to this account. */
export function unprivilegedAccount(): Promise<Account> {
  return lookUp("postgres")
    .catch(() => lookUp("nobody"))
    .catch(() => {
      throw new CommandError(
        'PostgreSQL cannot run as root. Add a user named "postgres", or set DATABASE_URL.',
      );
    });
}

/**
 * Runs a PostgreSQL program on a folder, as the folder's owner.
 *
 * That owner may be unable to walk to the folder, as under root's home. So root opens it, and the
 * program reaches it through the inherited descriptor: no permission on the way is loosened.
 */
export async function runAsOwner(
  program: string,
  folder: string,
  argumentsFor: (folder: string) => string[],
): Promise<void> {
  const handle = await open(folder);
  try {
    const { uid, gid } = await stat(folder);
    const path = isRoot && process.platform === "linux" ? "/proc/self/fd/3" : folder;
    const child = spawn(program, argumentsFor(path), {
      ...(isRoot && { uid, gid }),
      cwd: "/",
      // The caller's PG… variables and locale are not meant for this server.
      env: { PATH: process.env.PATH, LC_ALL: "C", NODE_ENV: "production" },
      stdio: ["ignore", "ignore", "pipe", handle.fd],
      // Out of Ctrl-C's reach: the database stops last, after the requests in flight.
      detached: true,
    });
    const [[status], complaint] = await Promise.all([
      once(child, "close"),
      child.stderr && text(child.stderr),
    ]);
    if (status !== 0) {
      throw new CommandError(`${basename(program)} failed: ${complaint?.trim().split("\n")[0]}`);
    }
  } finally {
    await handle.close();
  }
}
