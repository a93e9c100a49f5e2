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

/** Each program that the production suite runs, and the smallest package that has it. */
const PRODUCTION_PACKAGES = {
  nginx: "nginx",
  pgbouncer: "pgbouncer",
  openssl: "openssl",
  soffice: "libreoffice-calc-nogui",
};

export async function installProductionPrograms() {
  const missing = Object.entries(PRODUCTION_PACKAGES).flatMap(([program, name]) =>
    findProgram(program) ? [] : name,
  );
  if (missing.length > 0 && !(await installFromDebian(missing))) {
    throw new Error(`This suite needs ${missing.join(" and ")}. Install them, and run it again.`);
  }
}
