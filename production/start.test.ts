import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { freePort } from "@/lib/server/free-port";
import {
  buildFirst,
  call,
  databaseProcess,
  dataFolder,
  expectOneLine,
  PATIENTLY,
  QUESTION,
  serverForTest,
} from "@/tests/server/support";
import { createEmptyDatabase } from "@/tests/support/database";
import { runCommand } from "@/tests/support/server-process";

buildFirst();

test("a first start serves the API and the console, and stops on Ctrl-C", async () => {
  const server = await serverForTest();
  expect((await fetch(`${server.url}/api/v1/health`)).status).toBe(200);

  expect(server.setupLink).toContain(server.url);
  const page = await fetch(String(server.setupLink));
  expect([page.status, page.headers.get("content-type")]).toEqual([
    200,
    "text/html; charset=utf-8",
  ]);

  expect(await server.signal("SIGINT")).toMatchObject({ status: 0, stderr: "" });
  expect(await databaseProcess(server.dataFolder)).toBeUndefined();
});

test("SIGTERM releases a waiting agent, and the next start has its escalation", async () => {
  const server = await serverForTest();
  const { agentKey } = await server.createKeys();
  const waiting = call(server.url, agentKey, "/escalations?wait=55", QUESTION);
  const list = async (url: string) => (await call(url, agentKey, "/escalations")).json();
  await expect
    .poll(() => list(server.url), PATIENTLY)
    .toMatchObject({ items: [{ status: "pending" }] });

  expect((await server.signal("SIGTERM")).status).toBe(0);
  const { id, status } = await (await waiting).json();
  expect(status).toBe("pending");

  const again = await serverForTest(server.variables);
  expect(again.setupLink).toBeNull();
  expect(await list(again.url)).toMatchObject({ items: [{ id }] });
});

test("a second start and a taken port are explained, and leave the first server alone", async () => {
  const server = await serverForTest();
  const database = await databaseProcess(server.dataFolder);
  expectOneLine(await server.command(["start"]), "already running");

  const other = await dataFolder();
  const taken = await runCommand(["start"], { ...server.variables, HOLDPOINT_DATA: other });
  expectOneLine(taken, `Port ${server.variables.PORT} is taken`);

  expect(await databaseProcess(other)).toBeUndefined();
  expect(await databaseProcess(server.dataFolder)).toBe(database);
  expect((await fetch(`${server.url}/api/v1/health`)).status).toBe(200);
});

test("a bad variable is explained before anything is created", async () => {
  const folder = await dataFolder();
  expectOneLine(await runCommand(["start"], { HOLDPOINT_DATA: folder, PORT: "x" }), "PORT must be");
  expect(await readdir(folder)).toEqual([]);
});

test("an external database is migrated and used, under its own secret only", async () => {
  const server = await serverForTest({
    DATABASE_URL: await createEmptyDatabase(),
    HOLDPOINT_SECRET: "the first secret, long enough",
  });
  const { agentKey } = await server.createKeys();
  expect((await call(server.url, agentKey, "/escalations", QUESTION)).status).toBe(201);
  expect(await readdir(server.dataFolder)).toEqual([]);
  await server.signal("SIGTERM");

  const wrong = { ...server.variables, HOLDPOINT_SECRET: "another secret, long enough" };
  expectOneLine(await runCommand(["start"], wrong), "HOLDPOINT_SECRET");
});

test("an external database that is away is explained", async () => {
  const result = await runCommand(["start"], {
    DATABASE_URL: `postgresql://holdpoint@127.0.0.1:${await freePort()}/holdpoint`,
    HOLDPOINT_SECRET: "a secret that is long enough",
  });
  expectOneLine(result, "Cannot connect to the database");
});
