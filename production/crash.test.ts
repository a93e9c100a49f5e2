import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import {
  buildFirst,
  call,
  databaseProcess,
  killDatabase,
  PATIENTLY,
  QUESTION,
  serverForTest,
} from "@/tests/server/support";

const CLIENTS = 16;
const ANSWERS_BETWEEN_CRASHES = 100;

/** Raises and answers without pause, and notes only what the server confirmed. */
function startLoad(url: string, keys: { agentKey: string; memberKey: string }) {
  const raised = new Set<string>();
  const answered = new Set<string>();
  const refusals = new Set<number>();
  let running = true;

  async function confirmed(key: string, path: string, body: object): Promise<string> {
    const response = await call(url, key, path, body);
    const { id } = await response.json();
    if (response.ok) return id;
    refusals.add(response.status);
    throw new Error("Refused");
  }

  async function client(): Promise<void> {
    while (running) {
      try {
        const id = await confirmed(keys.agentKey, "/escalations", QUESTION);
        raised.add(id);
        await confirmed(keys.memberKey, `/escalations/${id}/answer`, { answers: [{ text: id }] });
        answered.add(id);
      } catch {
        await sleep(50);
      }
    }
  }

  const clients = Promise.all(Array.from({ length: CLIENTS }, client));
  async function stop(): Promise<void> {
    running = false;
    await clients;
  }
  async function progress(): Promise<void> {
    const goal = answered.size + ANSWERS_BETWEEN_CRASHES;
    await expect.poll(() => answered.size, PATIENTLY).toBeGreaterThan(goal);
  }
  return { raised, answered, refusals, progress, stop };
}

async function storedAnswers(url: string, key: string): Promise<Map<string, string | undefined>> {
  const stored = new Map<string, string | undefined>();
  let cursor = "";
  do {
    const { items, next } = await (await call(url, key, `/escalations?limit=200${cursor}`)).json();
    for (const { id, decision } of items) stored.set(id, decision?.answers[0].text);
    cursor = next ? `&cursor=${encodeURIComponent(next)}` : "";
  } while (cursor);
  return stored;
}

buildFirst();

test("killing the server and the database under load loses nothing that got a 2xx", async () => {
  const first = await serverForTest({ HOLDPOINT_RATE_LIMIT: "1000000" });
  const { url, dataFolder, variables } = first;
  const keys = await first.createKeys();
  const load = startLoad(url, keys);
  onTestFinished(load.stop);
  await load.progress();

  // The database alone: the running server starts it again.
  await killDatabase(dataFolder);
  await load.progress();

  // The server alone: the next one adopts the database that it left behind.
  const orphan = await databaseProcess(dataFolder);
  await first.signal("SIGKILL");
  const second = await serverForTest(variables);
  expect(await databaseProcess(dataFolder)).toBe(orphan);
  await load.progress();

  // Both at once.
  await killDatabase(dataFolder);
  await second.signal("SIGKILL");
  const third = await serverForTest(variables);
  await load.progress();
  await load.stop();

  const stored = await storedAnswers(url, keys.agentKey);
  expect([...load.raised].filter((id) => !stored.has(id))).toEqual([]);
  expect([...load.answered].filter((id) => stored.get(id) !== id)).toEqual([]);
  expect([...load.refusals].filter((status) => status !== 503)).toEqual([]);

  expect((await third.signal("SIGTERM")).status).toBe(0);
  expect(await databaseProcess(dataFolder)).toBeUndefined();
}, 120_000);
