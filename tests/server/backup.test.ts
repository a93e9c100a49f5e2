import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { config, configure } from "@/lib/platform/config";
import { loadKeyring } from "@/lib/platform/keyring";
import { log } from "@/lib/platform/log";
import { backUp } from "@/lib/server/backup/backup";
import { restoreBackup } from "@/lib/server/backup/restore";
import {
  applyMigration,
  CREATE_LEDGER,
  readMigrations,
  withConnection,
} from "@/lib/server/migrate";
import { serveApi } from "../support/api";
import { createDatabase, createEmptyDatabase, query } from "../support/database";
import { APPROVE, approvalOf } from "../support/requests";
import { createTeam } from "../support/team";
import { dataFolder } from "./support";

serveApi();

const quietly = () => {};
const OTHER = "another secret, for the target";

function backUpTo(file: string, url = config().databaseUrl, secret = config().secret) {
  return backUp({ url, secret, isSecretGenerated: false }, file, quietly);
}

async function someBackup(): Promise<string> {
  await (await createTeam()).decided(
    { ...approvalOf({ note: "a\tb\\.\n" }), labels: { a: '{"b"}' } },
    APPROVE,
  );
  const file = join(await dataFolder(), "backup");
  await backUpTo(file);
  return file;
}

const SHAPE = `
  SELECT indexdef AS line FROM pg_indexes WHERE schemaname = 'public'
  UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
  UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1`;

test("a restore has every table, row, index and trigger, and leaves other programs' tables alone", async () => {
  const file = await someBackup();
  const url = await createDatabase();
  await query(url, "CREATE TABLE guests AS SELECT 1 AS id");
  await restoreBackup(
    { url, secret: OTHER, oldSecret: config().secret, isMove: true },
    file,
    quietly,
  );
  await backUpTo(`${file}2`, url, OTHER);

  const [first, second] = await Promise.all(
    [file, `${file}2`].map(async (path) => String(gunzipSync(await readFile(path))).split("\0")),
  );
  const names = JSON.parse(first[0]).tables.map(({ name }) => name);
  const tables = await query(
    config().databaseUrl,
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
  );
  expect(tables.map(({ tablename }) => tablename).sort()).toEqual(
    [...names, "_prisma_migrations"].sort(),
  );
  // The keys are wrapped anew.
  const differing = names.filter((_name, place) => first[place + 1] !== second[place + 1]);
  expect(differing).toEqual(["Installation"]);
  expect(JSON.parse(first[0]).secret).toBeUndefined();
  expect(await query(url, SHAPE)).toEqual(await query(config().databaseUrl, SHAPE));
  expect(await query(url, "SELECT id FROM guests")).toEqual([{ id: 1 }]);
});

test("a bad backup, secret or target is refused by name, and changes nothing", async () => {
  const file = await someBackup();
  const whole = await readFile(file);
  const target = { url: await createDatabase(), secret: config().secret };
  const edited = (from: string, to: string) =>
    gzipSync(String(gunzipSync(whole)).replace(from, to));
  const spoiled: [Buffer, string][] = [
    [whole.subarray(0, -4), "cut short or damaged"],
    [Buffer.from("My notes"), "not a Holdpoint backup"],
    [edited('"version":1', '"version":2'), "later version"],
    [edited("_initial", "_unheard_of"), "later version"],
    [edited("\tadmin\t", "\temperor\t"), "failed and was undone"],
  ];
  for (const [bytes, complaint] of spoiled) {
    await writeFile(`${file}2`, bytes);
    await expect(restoreBackup(target, `${file}2`, quietly)).rejects.toThrow(complaint);
  }
  await expect(restoreBackup({ ...target, secret: OTHER }, file, quietly)).rejects.toThrow(
    "HOLDPOINT_OLD_SECRET",
  );
  expect(await query(target.url, 'SELECT FROM "User" UNION ALL SELECT FROM "Escalation"')).toEqual(
    [],
  );
  await expect(
    restoreBackup({ ...target, url: config().databaseUrl }, file, quietly),
  ).rejects.toThrow("is in use");

  await expect(backUpTo(file, undefined, OTHER)).rejects.toThrow("HOLDPOINT_SECRET is not");
  expect(await readFile(file)).toEqual(whole);
  await writeFile(`${file}2`, "My notes");
  await expect(backUpTo(`${file}2`)).rejects.toThrow("is not a backup");
});

test("a backup is refused while the keys are under the old secret", async () => {
  const { databaseUrl: url, secret: oldSecret } = config();
  const source = { url, secret: OTHER, oldSecret, isSecretGenerated: false };
  await expect(backUp(source, join(await dataFolder(), "backup"), quietly)).rejects.toThrow(
    "Start Holdpoint once",
  );
});

test("a refused restore does not migrate the installation in use", async () => {
  const file = await someBackup();
  const url = await createEmptyDatabase();
  const [initial] = await readMigrations();
  await query(url, CREATE_LEDGER);
  await withConnection(url, (client) => applyMigration(client, initial));
  await query(
    url,
    `INSERT INTO "Organization" (id, slug, name, "createdAt") VALUES (gen_random_uuid(), 'acme', 'Acme', now())`,
  );
  await expect(restoreBackup({ url, secret: config().secret }, file, quietly)).rejects.toThrow(
    "is in use",
  );
  expect(await query(url, "SELECT FROM _prisma_migrations")).toHaveLength(1);
});

test("a rotated secret keeps keys and sealed values, and the old one stops working", async () => {
  vi.spyOn(log(), "info").mockImplementation(quietly);
  const { agent } = await createTeam();
  const request = { ...approvalOf({ password: "hunter2hunter2" }), key: "one" };
  const { id } = await agent.raise(request);
  const usual = config();
  const loadWith = (secrets: object) => {
    configure({ ...usual, ...secrets });
    return loadKeyring();
  };

  await expect(loadWith({ secret: OTHER })).rejects.toThrow("HOLDPOINT_SECRET is not");
  await loadWith({ secret: OTHER, oldSecret: usual.secret });
  await expect(loadWith({})).rejects.toThrow("HOLDPOINT_SECRET is not");
  await loadWith({ secret: OTHER });
  expect(await agent.raise(request)).toMatchObject({ id, ...request });
});
