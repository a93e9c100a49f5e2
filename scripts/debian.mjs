import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { run } from "./run.mjs";

/**
 * False unless this is root on Debian.
 * @param {string[]} packages
 */
export async function installFromDebian(packages) {
  const system = await readFile("/etc/os-release", "utf8").catch(() => "");
  if (process.getuid?.() !== 0 || !/^ID=debian$/m.test(system)) return false;
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  await run("apt-get", ["update", "-qq"]);
  await run("apt-get", ["install", "-qq", "--no-install-recommends", ...packages], { env });
  return true;
}

/** @param {string} name */
export function findProgram(name) {
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), "/usr/sbin"];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** What the production suite puts before Holdpoint and its database. */
export async function installServers() {
  const missing = ["nginx", "pgbouncer", "openssl"].filter((name) => !findProgram(name));
  if (missing.length > 0 && !(await installFromDebian(missing))) {
    throw new Error(`This suite needs ${missing.join(" and ")}. Install them, and run it again.`);
  }
}
