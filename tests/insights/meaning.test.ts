import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db";
import { splitGroup } from "@/lib/insights/grouping/regroup";
import { Model } from "@/lib/insights/meaning/model";
import { modelStatus } from "@/lib/insights/meaning/status";
import { groupBatch } from "@/lib/insights/refresh";
import { serveApi } from "../support/api";
import { asking, groupsOf } from "../support/insights";
import { createTeam } from "../support/team";

const model = {
  name: "Xenova/all-MiniLM-L6-v2",
  cacheFolder: resolve("node_modules/.cache/models"),
};
const DOWNLOAD_MS = 300_000;

const REWORDINGS = [
  asking("Should I refund the customer for order 812?"),
  asking("Do you want me to give the customer a refund for order 77?"),
  asking("Can I issue a refund to the customer for order 5?"),
];

async function untilLoaded() {
  await vi.waitUntil(() => modelStatus().current.state !== "loading", DOWNLOAD_MS);
  return modelStatus().current;
}

/** Raises them in turn, and waits until the background worker has grouped them. */
async function raiseAll({ agent, member }, requests) {
  const raised = [];
  for (const request of requests) raised.push(await agent.raise(request));
  await expect.poll(() => groupsOf(member, raised), { timeout: 50_000 }).not.toContain(null);
  return raised;
}

async function distinctGroups({ member }, raised) {
  return new Set(await groupsOf(member, raised)).size;
}

describe("with the model", () => {
  serveApi(() => ({ model }));
  beforeAll(async () => {
    expect(await untilLoaded()).toEqual({ state: "ready", model: model.name });
  }, DOWNLOAD_MS);

  test("rewordings are one decision, within one organization", async () => {
    const [team, strangers] = [await createTeam(), await createTeam()];
    const raised = await raiseAll(team, REWORDINGS);
    const [stranger] = await raiseAll(strangers, [REWORDINGS[1]]);
    expect(await team.member.idsAt("/escalations?flag=repeated")).toHaveLength(3);
    expect(await distinctGroups(team, raised)).toBe(1);
    expect(await groupsOf(team.member, raised)).not.toContain(
      (await strangers.member.read(stranger.id)).group,
    );
  });

  test("unrelated questions stay apart, as does one question with other options", async () => {
    const team = await createTeam();
    const raised = await raiseAll(team, [
      REWORDINGS[0],
      asking("Should I restart the database server?"),
      asking("Which one should I use?", ["PostgreSQL", "MySQL"]),
      asking("Which one should I use?", ["Express shipping", "Standard post"]),
    ]);
    expect(await distinctGroups(team, raised)).toBe(4);
  });

  test("a person's split stays, once the model has read both groups again", async () => {
    const team = await createTeam();
    const [kept, apart] = await raiseAll(team, REWORDINGS.slice(0, 2));
    expect(await distinctGroups(team, [kept, apart])).toBe(1);
    await splitGroup(team.member.actor, apart.id);
    const unread = () => db().group.count({ where: { model: null } });
    await expect.poll(unread, { timeout: 50_000 }).toBe(0);
    const [again] = await raiseAll(team, [REWORDINGS[1]]);
    expect(await distinctGroups(team, [kept, apart])).toBe(2);
    expect(await distinctGroups(team, [again, apart])).toBe(1);
  });
});

describe("with a model that comes late", () => {
  serveApi();

  test("earlier wordings are merged, and flagged", async () => {
    const team = await createTeam();
    const raised = await raiseAll(team, REWORDINGS);
    expect(await distinctGroups(team, raised)).toBe(3);
    const late = new Model(model, () => {});
    onTestFinished(() => late.stop());
    await untilLoaded();
    while (await groupBatch(late));
    expect(await distinctGroups(team, raised)).toBe(1);
    expect(await team.member.idsAt("/escalations?flag=repeated")).toHaveLength(3);
  });
});

describe("with a model that cannot load", () => {
  const empty = mkdtempSync(join(tmpdir(), "holdpoint-model-"));
  serveApi(() => ({ model: { name: empty, cacheFolder: empty } }));
  afterAll(() => rmSync(empty, { recursive: true }));

  test("signatures still group, and the status says why nothing else does", async () => {
    expect(await untilLoaded()).toEqual({
      state: "failed",
      model: empty,
      reason: expect.any(String),
    });
    const team = await createTeam();
    const raised = await raiseAll(team, [...REWORDINGS, REWORDINGS[0]]);
    expect(await distinctGroups(team, raised)).toBe(3);
  });
});
