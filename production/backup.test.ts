import { stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apiClient, approval } from "@/e2e/support/client";
import { dataFolder, PATIENTLY, serverForTest } from "@/tests/server/support";
import { atOnce } from "@/tests/support/client";
import { runCommand } from "@/tests/support/server-process";
import { expectCoreLoop, externalDatabase } from "./support/installations";

async function everyEscalation(client) {
  const found = new Map();
  for (let cursor = ""; cursor !== null; ) {
    const { items, next } = await client.succeed("GET", `/escalations?limit=200&cursor=${cursor}`);
    // Its address names the server, and it is grouped a moment after it is raised.
    for (const { url, group, ...item } of items) found.set(item.id, item);
    cursor = next;
  }
  return found;
}

const requestFor = (order: number) => ({
  ...approval({ order, password: `hunter-${order}` }),
  key: `order-${order}`,
  run: { id: "one", state: { order } },
});

test("a backup under load moves from the packaged PostgreSQL to a running, empty installation", async () => {
  const source = await serverForTest({
    HOLDPOINT_POSTGRES: "packaged",
    HOLDPOINT_RATE_LIMIT: "1000000",
  });
  const target = await serverForTest(await externalDatabase());
  const keys = await source.createKeys();
  const [agent, member] = [
    apiClient(source.url, keys.agentKey),
    apiClient(source.url, keys.memberKey),
  ];
  const decided: string[] = [];
  let orders = 0;
  let isLoaded = true;
  const load = atOnce(8, async () => {
    while (isLoaded) {
      const order = orders++;
      const { id } = await agent.raise(requestFor(order));
      await member.post(id, "answer", { verdict: order % 3 ? "approve" : "reject" });
      decided.push(id);
    }
  });
  await expect.poll(() => decided.length, PATIENTLY).toBeGreaterThan(200);
  const settled = [...decided];
  const file = join(await dataFolder(), "backup.gz");
  const backup = await source.command(["backup", file]);
  isLoaded = false;
  await load;
  expect(backup).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/Escalation: [\d,]+ rows/),
  });
  expect(decided.length).toBeGreaterThan(settled.length);
  expect((await stat(file)).mode & 0o777).toBe(0o600);

  expect(await target.command(["restore", file, "--move"])).toMatchObject({ status: 0 });
  const restoredMember = apiClient(target.url, keys.memberKey);
  const [original, restored] = await Promise.all([member, restoredMember].map(everyEscalation));
  for (const id of settled) expect(restored.get(id)?.status).toBe("decided");
  const closed = [...restored.values()].filter(({ status }) => status === "decided");
  for (const item of closed) expect(item).toEqual(original.get(item.id));

  // The numbers of all that was raised before the first item that the snapshot missed or caught open.
  const times = [...original.values()]
    .filter(({ id }) => restored.get(id)?.status !== "decided")
    .map(({ createdAt }) => createdAt);
  const to = times.sort()[0] ?? new Date().toISOString();
  const numbers = async (client) => {
    const { raised, override } = await client.succeed("GET", `/metrics?to=${to}`);
    return { raised, override };
  };
  await expect.poll(async () => (await numbers(member)).raised, PATIENTLY).toBeGreaterThan(150);
  await expect.poll(() => numbers(restoredMember), PATIENTLY).toEqual(await numbers(member));

  // Under another secret, a key still finds its escalation, and sealed values still open.
  const replay = await apiClient(target.url, keys.agentKey).call(
    "POST",
    "/escalations",
    requestFor(1),
  );
  expect(replay).toMatchObject({ status: 200, json: requestFor(1) });
  await expectCoreLoop(keys, target.url);
  expect((await runCommand(["restore", file], target.variables)).stderr).toContain("is in use");
});
