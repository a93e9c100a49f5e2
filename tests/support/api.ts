import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { api } from "@/lib/api/app";
import { secondsFromNow, setClock } from "@/lib/platform/clock";
import { type Config, configure } from "@/lib/platform/config";
import { hasListeners, type Topic } from "@/lib/platform/events/hub";
import { releaseWaiters, startServices, stopServices } from "@/lib/server/services";
import { createDatabase } from "./database";

type Adjust = (usual: Config) => Partial<Config> | Promise<Partial<Config>>;

/** Serves the API from this process, on a fresh database, for all the tests in a file. */
export function serveApi(adjust: Adjust = () => ({})): void {
  const server = createServer(
    { keepAliveTimeout: 65_000 },
    getRequestListener(api.fetch, { overrideGlobalObjects: false }),
  );

  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const usual = {
      databaseUrl: await createDatabase(),
      secret: "a secret for tests",
      url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      rateLimit: 1_000_000,
    };
    configure({ ...usual, ...(await adjust(usual)) });
    await startServices();
  });

  afterEach(() => setClock(new Date()));

  afterAll(async () => {
    releaseWaiters();
    server.close().closeAllConnections();
    await stopServices();
  });
}

/** Moves the clock until the test ends. Timers do not notice. */
export function passTime(seconds: number): void {
  setClock(secondsFromNow(seconds));
}

export function inSeconds(seconds: number): string {
  return secondsFromNow(seconds).toISOString();
}

/** Resolves once a long poll has reached the server, or with `false` once none is left. */
export async function untilWaiting(topic: Topic, waiting = true): Promise<void> {
  await expect.poll(() => hasListeners(topic), { interval: 5, timeout: 30_000 }).toBe(waiting);
}
