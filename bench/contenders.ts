import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { startServer } from "@/tests/support/server-process";

/** At its default, the limit would refuse most of this load. It is still checked on each request. */
export const RATE_LIMIT = 1_000_000_000;

export interface Service {
  url: string;
  agentKey: string;
  memberKey: string;
  stop(): Promise<void>;
}

async function startHoldpoint(databaseUrl: string): Promise<Service> {
  const server = await startServer({
    DATABASE_URL: databaseUrl,
    HOLDPOINT_SECRET: randomUUID(),
    HOLDPOINT_RATE_LIMIT: String(RATE_LIMIT),
    // Tests turn the model off. Empty is the default one.
    HOLDPOINT_MODEL: "",
    HOLDPOINT_ALLOW_HOSTS: "127.0.0.1",
  });
  try {
    const keys = await server.createKeys();
    // A real server has drawn a page, which loads the console into the same process.
    await (await fetch(server.url)).text();
    return { url: server.url, ...keys, stop: server.stop };
  } catch (error) {
    await server.stop();
    throw error;
  }
}

async function startPeer(name: string, databaseUrl: string): Promise<Service> {
  const child = fork(new URL(`peers/${name}.ts`, import.meta.url), {
    env: { ...process.env, NODE_ENV: "production", DATABASE_URL: databaseUrl },
    execArgv: [...process.execArgv, "--no-deprecation"],
    stdio: ["ignore", process.stderr, process.stderr, "ipc"],
  });
  const exited = once(child, "exit");
  const [port] = await Promise.race([once(child, "message"), exited]);
  if (!child.connected) throw new Error(`The ${name} server did not start.`);
  return {
    url: `http://127.0.0.1:${port}`,
    agentKey: "unchecked",
    memberKey: "unchecked",
    async stop() {
      child.kill();
      await exited;
    },
  };
}

export const contenders = {
  holdpoint: startHoldpoint,
  dbos: (databaseUrl: string) => startPeer("dbos", databaseUrl),
  bare: (databaseUrl: string) => startPeer("bare", databaseUrl),
};

export type Contender = keyof typeof contenders;
