import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CommandError } from "../command-error";
import { readIfPresent } from "../files";
import { freePort } from "../free-port";
import { runAsOwner } from "./account";
import type { Cluster } from "./cluster";

const LOG_FILE = "server.log";
const SETTINGS = [
  "listen_addresses=127.0.0.1",
  "unix_socket_directories=",
  // Statements and error details can quote what agents sent.
  "log_min_error_statement=panic",
  "log_error_verbosity=terse",
  "log_checkpoints=off",
];

interface Postmaster {
  pid: number;
  port: number;
  ready: boolean;
}

async function readLockFile(folder: string): Promise<Postmaster | undefined> {
  const lines = (await readIfPresent(join(folder, "postmaster.pid")))?.split("\n");
  if (!lines?.[0]) return undefined;
  return { pid: Number(lines[0]), port: Number(lines[3]), ready: lines[7]?.trim() === "ready" };
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** After a crash the id may be a zombie's, or by now another program's. */
async function isImpostor(pid: number): Promise<boolean> {
  if (!existsSync("/proc/self")) return false;
  const command = await readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "");
  return !command.includes("postgres\0-D\0");
}

/** The main process that the lock file names, whoever started it. */
export async function runningPostmaster(folder: string): Promise<Postmaster | undefined> {
  const postmaster = await readLockFile(folder);
  if (!postmaster || !exists(postmaster.pid)) return undefined;
  return (await isImpostor(postmaster.pid)) ? undefined : postmaster;
}

/** Unless the folder's own database has written a new one meanwhile. */
export async function removeLockFile(folder: string, { pid }: Postmaster): Promise<void> {
  if ((await readLockFile(folder))?.pid === pid) {
    await rm(join(folder, "postmaster.pid"), { force: true });
  }
}

/** PostgreSQL clears a dead process's lock file itself, but believes an impostor. */
async function clearImpostorLock(folder: string): Promise<void> {
  const postmaster = await readLockFile(folder);
  if (postmaster && exists(postmaster.pid) && (await isImpostor(postmaster.pid))) {
    await removeLockFile(folder, postmaster);
  }
}

export async function startPostmaster(cluster: Cluster): Promise<void> {
  const control = await cluster.control();
  await clearImpostorLock(cluster.folder);
  // The same port as last time, because a running server's connections are set up for it.
  const port = await freePort(Number(await readIfPresent(cluster.portFile)) || 0);
  const options = [...SETTINGS, `port=${port}`].map((setting) => `-c ${setting}`).join(" ");
  await runAsOwner(control, cluster.folder, (path) => [
    "start",
    `--pgdata=${path}`,
    `--log=${path}/${LOG_FILE}`,
    `--options=${options}`,
  ]).catch(() => {
    const log = join(cluster.folder, LOG_FILE);
    throw new CommandError(`The embedded database did not start. The reason is in ${log}.`);
  });
  await writeFile(cluster.portFile, String(port));
}

export async function stopPostmaster(cluster: Cluster): Promise<void> {
  await runAsOwner(await cluster.control(), cluster.folder, (path) => [
    "stop",
    `--pgdata=${path}`,
    "--mode=fast",
  ]);
}
