import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { listLookAlikes } from "@/lib/insights/grouping/look-alikes";
import { confirmLookAlike, refuseLookAlike, splitGroup } from "@/lib/insights/grouping/regroup";
import { findPrecedent } from "@/lib/insights/precedent";
import { log } from "@/lib/platform/log";
import { eraseEscalation } from "@/lib/records/erase-one";
import { createOffice, current } from "../routing/support";
import { serveApi } from "../support/api";
import { atOnce } from "../support/client";
import { asking, choosing, groupsOf } from "../support/insights";
import { DOWNLOAD_MS, EMBEDDING, raiseAll, setSimilarity, untilLoaded } from "../support/models";
import { createTeam } from "../support/team";

// The second suite has the tests that need the entailment model.

const REWORDINGS = [
  asking("Should I refund the customer for order 812?"),
  asking("Do you want me to give the customer a refund for order 77?"),
  asking("Can I issue a refund to the customer for order 5?"),
];
const CONFLICT = { code: "conflict" };

const empty = mkdtempSync(join(tmpdir(), "holdpoint-model-"));
afterAll(() => rmSync(empty, { recursive: true }));

async function countGroups({ member }, raised) {
  return new Set(await groupsOf(member, raised)).size;
}

async function withOffer() {
  const team = await createTeam();
  const raised = await raiseAll(team, REWORDINGS.slice(0, 2));
  const [{ sides }] = await listLookAlikes(team.member.actor);
  return { team, actor: team.member.actor, raised, sides };
}

describe("with an entailment model that cannot load", () => {
  const warn = vi.spyOn(log(), "warn");
  serveApi(() => ({ model: { ...EMBEDDING, entailment: empty } }));
  beforeAll(untilLoaded, DOWNLOAD_MS);

  test("the status and the log say so", async () => {
    expect(await untilLoaded()).toEqual({
      embedding: { state: "ready", model: EMBEDDING.name },
      entailment: { state: "failed", model: empty, reason: expect.any(String) },
    });
    expect(warn).toHaveBeenCalledWith(expect.anything(), expect.stringContaining("entailment"));
  });

  test("a look-alike is offered, and counts in no flag, precedent or bulk answer", async () => {
    const team = await createTeam();
    const { actor } = team.member;
    for (const ticket of [1, 2, 3])
      await team.decided(asking(`Should I reopen ticket ${ticket}?`), choosing("Yes"));
    const [reopen, remove] = await raiseAll(team, [
      asking("Should I reopen ticket 4?"),
      asking("Should I delete ticket 79?"),
    ]);
    expect([reopen.flags, remove.flags]).toEqual([["repeated"], []]);
    const precedent = await findPrecedent(actor, remove.id);
    expect(precedent).toMatchObject({ others: 0, decisions: [], waitingAlike: [] });
    expect(precedent.lookAlikes).toMatchObject([
      {
        sides: [
          { group: remove.group, count: 1 },
          { group: reopen.group, count: 4 },
        ],
      },
    ]);
    expect(await listLookAlikes(actor, { group: reopen.group })).toEqual(precedent.lookAlikes);
    expect(await listLookAlikes(actor)).toEqual(precedent.lookAlikes);
  });

  test("unrelated questions are not offered, nor one question with other options", async () => {
    const team = await createTeam();
    await raiseAll(team, [
      REWORDINGS[0],
      asking("Should I restart the database server?"),
      asking("Which one should I use?", ["PostgreSQL", "MySQL"]),
      asking("Which one should I use?", ["Express shipping", "Standard post"]),
    ]);
    expect(await listLookAlikes(team.member.actor)).toEqual([]);
  });

  test("confirming merges into the older group, once, and outlasts a change of threshold", async () => {
    const { team, actor, raised, sides } = await withOffer();
    await atOnce(2, () => confirmLookAlike(actor, sides));
    await expect(refuseLookAlike(actor, sides)).rejects.toMatchObject(CONFLICT);
    await setSimilarity(team.member, 0.99);
    const [again] = await raiseAll(team, [REWORDINGS[1]]);
    expect(again).toMatchObject({ group: raised[0].group, flags: ["repeated"] });
    expect(await countGroups(team, raised)).toBe(1);
  });

  test("a refusal is remembered, against a colleague's old screen and a change of threshold", async () => {
    const { team, actor, raised, sides } = await withOffer();
    await atOnce(2, () => refuseLookAlike(actor, sides));
    await expect(confirmLookAlike(actor, sides)).rejects.toMatchObject(CONFLICT);
    await setSimilarity(team.member, 0.5);
    expect(await listLookAlikes(actor)).toEqual([]);
    expect(await countGroups(team, raised)).toBe(2);
  });

  test("an old screen cannot confirm again what was split since", async () => {
    const { actor, raised, sides } = await withOffer();
    await confirmLookAlike(actor, sides);
    await splitGroup(actor, raised[1].id, raised[0]);
    await expect(confirmLookAlike(actor, sides)).rejects.toMatchObject(CONFLICT);
    expect(await listLookAlikes(actor)).toEqual([]);
  });

  test("an old screen cannot confirm a wording that has since joined another group", async () => {
    const team = await createTeam();
    const { actor } = team.member;
    const raised = await raiseAll(team, REWORDINGS);
    const [first, second] = (await listLookAlikes(actor)).filter(
      ({ sides }) => sides[0].group === raised[2].group,
    );
    await confirmLookAlike(actor, first.sides);
    await expect(confirmLookAlike(actor, second.sides)).rejects.toThrow("have changed");
    expect(await countGroups(team, raised)).toBe(2);
  });

  test("offers reach only those who may see both, and only operators answer them", async () => {
    const office = await createOffice();
    await office.rule({
      match: { labels: ["desk=payroll"] },
      owner: office.payments,
      restricted: true,
    });
    const hidden = REWORDINGS.slice(0, 2).map((request) => ({
      ...request,
      labels: { desk: "payroll" },
    }));
    await raiseAll(office, [...hidden, REWORDINGS[2]]);
    const offers = await listLookAlikes(await current(office.grace));
    expect(offers).toHaveLength(1);
    const [{ sides }] = offers;
    for (const outsider of [await current(office.linus), (await createTeam()).member.actor]) {
      expect(await listLookAlikes(outsider)).toEqual([]);
      for (const answer of [confirmLookAlike, refuseLookAlike])
        await expect(answer(outsider, sides)).rejects.toMatchObject({ code: "not_found" });
    }
    const viewer = await office.newMember("viewer");
    await expect(confirmLookAlike(viewer.actor, sides)).rejects.toMatchObject({
      code: "forbidden",
    });
  });

  test("an erased wording is no longer offered", async () => {
    const { team, actor, raised } = await withOffer();
    await team.member.perform("answer", raised[0].id, choosing("Yes"));
    await eraseEscalation(actor, raised[0].id, { extent: "everything" });
    expect(await listLookAlikes(actor)).toEqual([]);
  });
});

describe("with an embedding model that cannot load", () => {
  serveApi(() => ({ model: { name: empty, cacheFolder: empty } }));

  test("signatures still group, and the status says why nothing else does", async () => {
    expect((await untilLoaded()).embedding).toEqual({
      state: "failed",
      model: empty,
      reason: expect.any(String),
    });
    const team = await createTeam();
    const raised = await raiseAll(team, [...REWORDINGS, REWORDINGS[0]]);
    expect(await countGroups(team, raised)).toBe(3);
  });
});
