import { expect, test } from "vitest";
import { createDatabase, query } from "../support/database";
import { runCommand } from "../support/server-process";
import {
  buildFirst,
  call,
  databaseProcess,
  dataFolder,
  expectOneLine,
  QUESTION,
  serverForTest,
} from "./support";

const ADD_ADA = "member add --org acme --email ada@example.com";

async function externalInstallation() {
  const databaseUrl = await createDatabase();
  const variables = { DATABASE_URL: databaseUrl, HOLDPOINT_SECRET: "a secret that is long enough" };
  const run = (line: string, stdin?: string) => runCommand(line.split(" "), variables, stdin);
  return { databaseUrl, run };
}

buildFirst();

test("commands work before any start, side by side, and beside the server", async () => {
  const variables = { HOLDPOINT_DATA: await dataFolder() };
  const createKey = (agent: string) =>
    runCommand(["key", "create", "--org", "acme", "--agent", agent], variables);

  expect((await runCommand(`${ADD_ADA} --role admin`.split(" "), variables)).status).toBe(0);
  const keys = await Promise.all([createKey("first"), createKey("second")]);
  expect(await databaseProcess(variables.HOLDPOINT_DATA)).toBeUndefined();

  const server = await serverForTest(variables);
  const database = await databaseProcess(server.dataFolder);
  keys.push(await createKey("third"));
  expect(await databaseProcess(server.dataFolder)).toBe(database);

  for (const key of keys) {
    expect(key).toEqual({ status: 0, stdout: expect.stringMatching(/^\S+\n$/), stderr: "" });
    expect((await call(server.url, key.stdout.trim(), "/escalations", QUESTION)).status).toBe(201);
  }
});

test("member add gives a link without a password; run again, it sets role and password", async () => {
  const { databaseUrl, run } = await externalInstallation();
  expect((await run(`${ADD_ADA} --role operator`)).stdout).toMatch(
    /Created the organization "acme".*no admin yet.*127\.0\.0\.1:3000\/join\//s,
  );

  const again = await run(`${ADD_ADA} --role admin --password-stdin`, "correct horse battery\n");
  expect(again.stdout).toBe("ada@example.com is a member of acme, as admin.\n");
  const members = await query(
    databaseUrl,
    `SELECT role, "passwordHash" IS NOT NULL AS "hasPassword"
     FROM "Membership" JOIN "User" ON id = "userId"`,
  );
  expect(members).toEqual([{ role: "admin", hasPassword: true }]);
  expect((await run("member reset-password --email ada@example.com")).stdout).toMatch(
    /\/join\/.*revokes their personal tokens/s,
  );
});

test.each([
  [`${ADD_ADA} --role owner`, "role"],
  ["member add --org acme --role admin", "--email"],
  ["member reset-password --email nobody@example.com", "no account"],
  ["key create --org nowhere --member ada@example.com", "nowhere"],
])("`%s` is refused in one line", async (line, explanation) => {
  const { run } = await externalInstallation();
  const result = await run(line);
  expectOneLine(result, explanation);
  expect(result.stdout).toBe("");
});

test.each(["start", "member add", "key create"])("%s takes --help", async (command) => {
  const { status, stdout } = await runCommand([...command.split(" "), "--help"], {});
  expect([status, stdout]).toEqual([0, expect.stringContaining(`Usage: holdpoint ${command}`)]);
});
