import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  const found = statSync(join(root, path), { throwIfNoEntry: false });
  if (!found) return [];
  if (found.isFile()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Compares contents, since a checkout changes files' times without changing them. The record lies
 * inside the output, so that deleting the one deletes the other.
 * @param {string[]} inputs
 * @param {string} outputFolder
 */
export function freshness(inputs, outputFolder) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  const digest = hash.digest("hex");
  const record = join(root, outputFolder, ".sources");
  return {
    isFresh: () => existsSync(record) && readFileSync(record, "utf8") === digest,
    markFresh: () => writeFileSync(record, digest),
  };
}

/**
 * @param {string} path
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function lockedPackages(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/**
 * Whether npm's own record of what it installed matches the lockfile.
 * @param {string} folder
 */
export function isInstalled(folder) {
  const wanted = lockedPackages(join(root, folder, "package-lock.json"));
  const present = lockedPackages(join(root, folder, "node_modules", ".package-lock.json"));
  return Object.entries(wanted).every(([path, { version, optional }]) => {
    if (path in present) return present[path]?.version === version;
    return path === "" || optional;
  });
}
