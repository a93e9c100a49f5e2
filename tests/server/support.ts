import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished } from "vitest";
import { hasCode } from "@/lib/server/command-error";
import { openCluster } from "@/lib/server/embedded/cluster";
import { openEmbeddedDatabase } from "@/lib/server/embedded/database";
import { runningPostmaster } from "@/lib/server/embedded/postmaster";
import { removeFolder, temporaryFolder } from "@/lib/server/embedded/throwaway";
import { build } from "@/scripts/build.mjs";
import { query } from "../support/database";
import { type CommandResult, startServer, type Variables } from "../support/server-process";

export const QUESTION = { questions: [{ question: "Which region?", options: ["EU", "US"] }] };
export const PATIENTLY = { timeout: 30_000 };

/** When run alone on changed sources, the first command would build and print its progress. */
export function buildFirst(): void {
  beforeAll(build, 600_000);
}

/** A private (0700) folder that is cleared after the test, with any database left running in it. */
export async function dataFolder(): Promise<string> {
  const folder = await temporaryFolder();
  onTestFinished(async () => {
    if (await databaseProcess(folder)) await (await openEmbeddedDatabase(folder)).close();
    await removeFolder(folder);
  });
  return folder;
}

export async function serverForTest(variables?: Variables) {
  const server = await startServer(variables);
  onTestFinished(server.stop);
  return server;
}

export async function databaseProcess(folder: string): Promise<number | undefined> {
  return (await runningPostmaster(join(folder, "postgres")))?.pid;
}

/** As a crash would: the main process and every backend, none given time to write. */
export async function killDatabase(folder: string): Promise<void> {
  const main = await databaseProcess(folder);
  if (!main) throw new Error("The database is not running.");
  const backends = await query<{ pid: number }>(
    await databaseUrl(folder),
    "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()",
  );
  process.kill(main, "SIGKILL");
  for (const { pid } of backends) {
    try {
      process.kill(pid, "SIGKILL");
    } catch (error) {
      // It noticed the main process's death first.
      if (!hasCode(error, "ESRCH")) throw error;
    }
  }
}

export async function databaseUrl(folder: string): Promise<string> {
  const cluster = await openCluster(folder);
  return cluster.url(Number(await readFile(cluster.portFile, "utf8")));
}

export function call(url: string, key: string, path: string, body?: object): Promise<Response> {
  return fetch(`${url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

export function expectOneLine(result: CommandResult, explanation: string): void {
  expect(result.stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(explanation)]);
  expect(result.status).toBe(1);
}
