import { mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./run.mjs";

/** A link whose target is the holder's process id: made and filled in one step. */
const LOCK = join(root, "dist", ".building");

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

function tryLock() {
  try {
    symlinkSync(String(process.pid), LOCK);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}

function isAbandoned() {
  try {
    const holder = Number(readlinkSync(LOCK));
    // A restarted container hands out the same ids again.
    return holder === process.pid || !process.kill(holder, 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/**
 * Commands started together would otherwise build over one another.
 * @param {() => Promise<void>} work
 * @param {AbortSignal} [signal]
 */
export async function withBuildLock(work, signal) {
  mkdirSync(dirname(LOCK), { recursive: true });
  while (!tryLock()) {
    if (isAbandoned()) rmSync(LOCK, { force: true });
    else await sleep(200, undefined, { signal });
  }
  await work().finally(() => rmSync(LOCK, { force: true }));
}
