import { describe, expect, test } from "vitest";
import { draftRule } from "@/lib/insights/draft-rule";
import { findCurrentGroupId } from "@/lib/insights/grouping/current-group";
import { listLookAlikes } from "@/lib/insights/grouping/look-alikes";
import { withGroupsLocked } from "@/lib/insights/grouping/move";
import { recountFlags } from "@/lib/insights/refresh";
import { setClock } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { recordHistory } from "@/lib/platform/history";
import { newId } from "@/lib/platform/ids";
import { restoreBackup } from "@/lib/server/backup/restore";
import stored from "../fixtures/0.2.0.json";
import { serveApi } from "../support/api";
import { clientFor } from "../support/client";
import { createEmptyDatabase } from "../support/database";
import { asking, catchUp, groupsOf } from "../support/insights";
import {
  DOWNLOAD_MS,
  EMBEDDING,
  PATIENCE,
  raiseAll,
  untilCompared,
  untilLoaded,
} from "../support/models";
import { createTeam } from "../support/team";

describe("what release 0.2.0 stored", () => {
  serveApi(async ({ secret }) => {
    const url = await createEmptyDatabase();
    await restoreBackup({ url, secret, isMove: true }, "tests/fixtures/0.2.0.backup", () => {});
    setClock(new Date(stored.at));
    return { databaseUrl: url, model: EMBEDDING };
  });

  test("is regrouped in the background, keeping ids, a merge and a split", {
    timeout: DOWNLOAD_MS,
  }, async () => {
    const team = { agent: clientFor(stored.keys.agent), member: clientFor(stored.keys.member) };
    await untilLoaded();
    await expect.poll(() => db().groupUpgrade.count(), PATIENCE).toBe(0);
    await untilCompared();
    const { mergedA, mergedB, splitA, splitB } = stored.raises;
    const corrected = [mergedA, mergedB, splitA, splitB];
    const before = corrected.map(
      ({ id }) => stored.reads.find(({ reply }) => reply.id === id)?.reply.group,
    );
    expect(new Set(before).size).toBe(3);
    expect(await groupsOf(team.member, corrected)).toEqual(before);
    const again = await raiseAll(
      team,
      [mergedA, mergedB].map(({ body: { questions } }) => ({ questions })),
    );
    expect(again.map(({ group }) => group)).toEqual(before.slice(0, 2));
    const merged = await db().group.findMany({ where: { mergedIntoId: { not: null } } });
    expect(merged).toMatchObject([{ mergedIntoId: before[0], title: "" }]);
  });
});

describe("groups that an earlier release made by topic", () => {
  serveApi(() => ({ model: EMBEDDING }));

  /** Stores groups as the migration leaves them. Each is a list of wordings, each a list of escalations. */
  async function storeOldGroups(actor, groups, corrections = (_ids) => []) {
    const organizationId = actor.organization.id;
    const ids = groups.map(() => newId());
    await withGroupsLocked(async (transaction) => {
      await transaction.wording.deleteMany({ where: { organizationId } });
      for (const [index, { title, wordings }] of groups.entries()) {
        const groupId = ids[index];
        await transaction.group.create({
          data: { id: groupId, organizationId, kind: "question", title },
        });
        for (const escalations of wordings) {
          const [{ id: signature, title: example }] = escalations;
          const old = { text: "", options: "", example, answerable: true, outdated: true };
          await transaction.wording.create({
            data: { signature, organizationId, groupId, ...old },
          });
          const where = { id: { in: escalations.map(({ id }) => id) } };
          await transaction.escalation.updateMany({ where, data: { groupId, signature } });
        }
      }
      for (const [event, ...pair] of corrections(ids))
        await recordHistory(transaction, actor, event, { detail: { groups: pair } });
      await transaction.groupUpgrade.create({ data: {} });
    });
    return ids;
  }

  test("come apart, and feed no flag or draft, but what a person merged or split stays so", {
    timeout: DOWNLOAD_MS,
  }, async () => {
    await untilLoaded();
    const team = await createTeam();
    const { actor } = team.member;
    const raised = await raiseAll(team, [
      ...[1, 2].map((ticket) => asking(`Should I reopen ticket ${ticket}?`)),
      asking("Should I delete ticket 79?"),
      asking("Bring case 4 back?"),
      asking("Should I reopen the ticket 5 now?"),
      ...["Wipe the customer database", "Order new office chairs"].map((title) => ({
        title,
        ...asking("Proceed?"),
      })),
    ]);
    const [first, second, remove, merged, split, wipe, chairs] = raised;
    const [tickets, emptied, splitOff, proceed] = await storeOldGroups(
      actor,
      [
        { title: first.title, wordings: [[first, second], [remove], [merged]] },
        { title: merged.title, wordings: [] },
        { title: split.title, wordings: [[split]] },
        { title: wipe.title, wordings: [[wipe, chairs]] },
      ],
      (ids) => [
        ["groups_merged", ids[1], ids[0]],
        ["group_split", ids[0], ids[2]],
      ],
    );
    await recountFlags();
    expect(JSON.stringify(await draftRule(actor, first.id))).not.toContain("delete");

    await catchUp();
    const [later] = await raiseAll(team, [asking("Should I delete ticket 80?")]);
    const groups = await groupsOf(team.member, raised);
    expect(groups).toEqual([
      tickets,
      tickets,
      later.group,
      tickets,
      splitOff,
      proceed,
      expect.any(String),
    ]);
    expect(new Set(groups).size).toBe(5);
    expect(await team.member.idsAt("/escalations?flag=repeated")).toEqual([
      merged.id,
      second.id,
      first.id,
    ]);
    expect(await findCurrentGroupId(emptied)).toBe(tickets);
    const offered = (await listLookAlikes(actor, { group: tickets })).flatMap(({ sides }) =>
      sides.map(({ group }) => group),
    );
    expect(offered).toContain(later.group);
    expect(offered).not.toContain(splitOff);
  });
});
