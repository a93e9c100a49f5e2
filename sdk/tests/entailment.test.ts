import { resolve } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { requeueStaleWordings } from "@/lib/insights/grouping/by-meaning";
import { findCurrentGroupId } from "@/lib/insights/grouping/current-group";
import { listLookAlikes } from "@/lib/insights/grouping/look-alikes";
import { mergeGroups, splitGroup } from "@/lib/insights/grouping/regroup";
import { GroupingModel } from "@/lib/insights/meaning/model";
import { groupBatch } from "@/lib/insights/refresh";
import { db } from "@/lib/platform/db";
import { serveApi } from "@/tests/support/api";
import { asking, groupsOf } from "@/tests/support/insights";
import {
  DOWNLOAD_MS,
  EMBEDDING,
  raiseAll,
  setSimilarity,
  untilLoaded,
} from "@/tests/support/models";
import { createTeam } from "@/tests/support/team";

const models = { ...EMBEDDING, entailment: resolve("node_modules/.cache/entailment-model") };

const REWORDINGS = [
  asking("Should I refund the customer for order 812?"),
  asking("Do you want me to give the customer a refund for order 77?"),
  asking("Can I issue a refund to the customer for order 5?"),
];

async function countGroups({ member }, raised) {
  return new Set(await groupsOf(member, raised)).size;
}

describe("with both models", () => {
  serveApi(() => ({ model: models }));
  beforeAll(async () => {
    expect((await untilLoaded()).entailment).toEqual({ state: "ready", model: models.entailment });
  }, DOWNLOAD_MS);

  test("rewordings are one decision, within one organization", async () => {
    const team = await createTeam();
    const raised = await raiseAll(team, REWORDINGS);
    const [stranger] = await raiseAll(await createTeam(), [REWORDINGS[1]]);
    expect(raised.map(({ flags }) => flags)).toEqual(Array(3).fill(["repeated"]));
    expect(await countGroups(team, raised)).toBe(1);
    expect(stranger.group).not.toBe(raised[0].group);
  });

  test.each([
    [asking("Should I reopen ticket 12?"), asking("Should I delete ticket 79?")],
    [asking("Should I enable the feature flag?"), asking("Should I disable the feature flag?")],
    [asking("Deploy build 7 to staging?"), asking("Deploy build 7 to production?")],
    [REWORDINGS[0], { questions: [{ ...REWORDINGS[1].questions[0], header: "Fraud" }] }],
    [
      { ...asking("Proceed?"), title: "Email the customer" },
      { ...asking("Proceed?"), title: "Email the customers" },
    ],
  ])("%j and %j are only offered", async (...requests) => {
    const team = await createTeam();
    expect(await countGroups(team, await raiseAll(team, requests))).toBe(2);
    expect(await listLookAlikes(team.member.actor)).toHaveLength(1);
  });

  test("a change of threshold regroups, and a group that survives keeps its id", async () => {
    const team = await createTeam();
    const raised = await raiseAll(team, REWORDINGS);
    const [{ group }] = raised;
    await setSimilarity(team.member, 0.99);
    const apart = await groupsOf(team.member, raised);
    expect([apart[0], new Set(apart).size]).toEqual([group, 3]);
    expect(await team.member.idsAt("/escalations?flag=repeated")).toEqual([]);
    await setSimilarity(team.member, 0.7);
    expect(await groupsOf(team.member, raised)).toEqual([group, group, group]);
    expect(await findCurrentGroupId(apart[2])).toBe(group);
  });

  test("people's merges and splits outlast regrouping", async () => {
    const team = await createTeam();
    const { actor } = team.member;
    const [kept, apart, other] = await raiseAll(team, [
      ...REWORDINGS.slice(0, 2),
      asking("Send the money back?"),
    ]);
    expect(apart.group).toBe(kept.group);
    await splitGroup(actor, apart.id, apart);
    await mergeGroups(actor, other.group, kept.group);
    for (const similarity of [0.99, 0.5]) {
      await setSimilarity(team.member, similarity);
      expect([
        await countGroups(team, [kept, apart]),
        await countGroups(team, [kept, other]),
      ]).toEqual([2, 1]);
    }
  });
});

describe("with models that come and go", () => {
  serveApi();

  async function regroupWith(settings, watch = (_model) => {}) {
    const model = new GroupingModel(settings, () => {});
    onTestFinished(() => model.stop());
    await untilLoaded();
    watch(model);
    await requeueStaleWordings(model);
    while (await groupBatch(model));
    model.stop();
  }

  test("a late entailment model groups what was offered, in no transaction, and its work outlasts it", async () => {
    const team = await createTeam();
    const raised = await raiseAll(team, REWORDINGS);
    await regroupWith(EMBEDDING);
    expect(await countGroups(team, raised)).toBe(3);

    const openTransactions: unknown[] = [];
    await regroupWith(models, (model) => {
      const run = model.run.bind(model);
      vi.spyOn(model, "run").mockImplementation(async (...task) => {
        const open = await db().$queryRaw<unknown[]>`
          SELECT query FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'`;
        openTransactions.push(...open);
        return run(...task);
      });
    });
    expect(openTransactions).toEqual([]);
    expect(await team.member.idsAt("/escalations?flag=repeated")).toHaveLength(3);

    await regroupWith(EMBEDDING);
    expect(await countGroups(team, raised)).toBe(1);
  });
});
