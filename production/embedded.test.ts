import { execFileSync, spawn } from "node:child_process";
import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { isRoot } from "@/lib/server/embedded/account";
import { openEmbeddedDatabase } from "@/lib/server/embedded/database";
import { databaseProcess, dataFolder, killDatabase, PATIENTLY } from "@/tests/server/support";
import { query } from "@/tests/support/database";

afterEach(() => {
  vi.unstubAllEnvs();
});

test.each([
  ["the default", ""],
  ["the packaged", "packaged"],
])("%s binaries run a durable UTF-8 database in a private folder", async (_, choice) => {
  vi.stubEnv("HOLDPOINT_POSTGRES", choice);
  const folder = await dataFolder();
  const { url, close } = await openEmbeddedDatabase(folder);
  onTestFinished(close);

  const facts = await query(
    url,
    `SELECT lower('ЖÉ') AS folded, current_setting('fsync') AS fsync,
       current_setting('listen_addresses') AS address`,
  );
  expect(facts).toEqual([{ folded: "жé", fsync: "on", address: "127.0.0.1" }]);
  expect((await stat(folder)).mode & 0o777).toBe(0o700);

  const guess = new URL(url);
  guess.password = "guess";
  await expect(query(guess.href, "SELECT 1")).rejects.toThrow("password authentication failed");
});

test("users that arrive together share one database, and the last to leave stops it", async () => {
  const folder = await dataFolder();
  const open = () => openEmbeddedDatabase(folder);
  const [first, second, last] = await Promise.all([open(), open(), open()]);
  expect(new Set([first.url, second.url, last.url]).size).toBe(1);

  await Promise.all([first.close(), second.close()]);
  expect(await query(last.url, "SELECT 1 AS up")).toEqual([{ up: 1 }]);
  await last.close();
  expect(await databaseProcess(folder)).toBeUndefined();
});

test("a command leaves the database to a server that started after it", async () => {
  const folder = await dataFolder();
  const command = await openEmbeddedDatabase(folder);
  const before = await databaseProcess(folder);
  const server = await openEmbeddedDatabase(folder, { onLost: vi.fn() });
  onTestFinished(server.close);

  await command.close();
  expect(await databaseProcess(folder)).toBe(before);
});

test("a user that arrives as the last one leaves still gets a database", async () => {
  const folder = await dataFolder();
  const leaving = await openEmbeddedDatabase(folder);
  const [, arriving] = await Promise.all([leaving.close(), openEmbeddedDatabase(folder)]);
  expect(await query(arriving.url, "SELECT 1 AS up")).toEqual([{ up: 1 }]);
  await arriving.close();
});

test.runIf(process.platform === "linux")(
  "starts although a crashed database's process id now belongs to another program",
  async () => {
    const folder = await dataFolder();
    await openEmbeddedDatabase(folder);
    await killDatabase(folder);
    await expect.poll(() => databaseProcess(folder), PATIENTLY).toBeUndefined();

    const lockFile = join(folder, "postgres", "postmaster.pid");
    const { uid, gid } = await stat(lockFile);
    const other = spawn("sleep", ["600"], { cwd: "/", ...(isRoot && { uid, gid }) });
    onTestFinished(() => void other.kill());
    await writeFile(lockFile, (await readFile(lockFile, "utf8")).replace(/\d+/, String(other.pid)));

    await (await openEmbeddedDatabase(folder)).close();
    expect(other.signalCode).toBeNull();
  },
);

test("a copy of a running folder gets a database of its own, and leaves the original running", async () => {
  const [folder, copyFolder] = [await dataFolder(), await dataFolder()];
  const original = await openEmbeddedDatabase(folder);
  onTestFinished(original.close);
  await query(original.url, "CREATE TABLE notes AS SELECT 'before' AS note");
  await query(original.url, "CHECKPOINT");
  execFileSync("cp", ["-a", `${folder}/.`, copyFolder]);

  const copy = await openEmbeddedDatabase(copyFolder);
  await query(copy.url, "INSERT INTO notes VALUES ('in the copy')");
  expect(await query(copy.url, "SELECT note FROM notes")).toHaveLength(2);
  await copy.close();
  expect(await query(original.url, "SELECT note FROM notes")).toEqual([{ note: "before" }]);
});

test("data of a version that is not installed is refused, naming the version", async () => {
  const folder = await dataFolder();
  await (await openEmbeddedDatabase(folder)).close();
  await writeFile(join(folder, "postgres", "PG_VERSION"), "99\n");
  await expect(openEmbeddedDatabase(folder)).rejects.toThrow("needs PostgreSQL 99");
});
