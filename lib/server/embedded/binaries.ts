import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { CommandError } from "../command-error";
import { isRoot, unprivilegedAccount } from "./account";
import { packagedBinaries } from "./packaged";

const OLDEST_MAJOR = 15;
const PROGRAMS = ["initdb", "pg_ctl", "postgres"];

/** Debian, Red Hat and Homebrew keep one folder for each version, off the PATH. */
const VERSIONED_PARENTS = ["/usr/lib/postgresql", "/usr", "/opt/homebrew/opt", "/usr/local/opt"];
const VERSIONED_NAME = /^(pgsql-|postgresql@)?\d+$/;

async function versionedFolders(parent: string): Promise<string[]> {
  const names = await readdir(parent).catch(() => []);
  const newestFirst = names
    .filter((name) => VERSIONED_NAME.test(name))
    .toSorted()
    .reverse();
  return newestFirst.map((name) => join(parent, name, "bin"));
}

async function* candidates(): AsyncGenerator<string> {
  const chosen = process.env.HOLDPOINT_POSTGRES;
  if (chosen && chosen !== "packaged") {
    yield chosen;
    return;
  }
  if (!chosen) {
    for (const folder of process.env.PATH?.split(delimiter) ?? []) {
      const program = join(folder, "pg_ctl");
      if (existsSync(program)) yield dirname(await realpath(program));
    }
    for (const parent of VERSIONED_PARENTS) yield* await versionedFolders(parent);
  }
  const packaged = await packagedBinaries();
  if (packaged) yield packaged;
}

/** Asked as the account that will run it, so that a folder out of its reach is passed over. */
async function majorVersion(folder: string): Promise<number | undefined> {
  if (!PROGRAMS.every((program) => existsSync(join(folder, program)))) return undefined;
  const options = { cwd: "/", ...(isRoot && (await unprivilegedAccount())) };
  try {
    const { stdout } = await promisify(execFile)(join(folder, "postgres"), ["--version"], options);
    return Number(/\d+/.exec(stdout)?.[0]);
  } catch {
    return undefined;
  }
}

/** The folder of PostgreSQL's programs. Existing data needs those of its own major version. */
export async function findBinaries(requiredMajor?: number): Promise<string> {
  for await (const folder of candidates()) {
    const major = await majorVersion(folder);
    if (major && (requiredMajor ? major === requiredMajor : major >= OLDEST_MAJOR)) return folder;
  }
  throw new CommandError(
    requiredMajor
      ? `This data folder needs PostgreSQL ${requiredMajor}. Install it, or name its bin folder in HOLDPOINT_POSTGRES.`
      : `Found no PostgreSQL ${OLDEST_MAJOR} or later. Install it, name its bin folder in HOLDPOINT_POSTGRES, or set DATABASE_URL.`,
  );
}
