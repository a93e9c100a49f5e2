import { type MemberActor, requireRole } from "../../access/actor";
import { db, type Transaction } from "../../db";
import { invalid, Problem } from "../../errors";
import { findEscalation } from "../../escalations/change";
import { publish } from "../../events/publish";
import type { Group } from "../../generated/prisma/client";
import { record } from "../../history";
import { isId, newId } from "../../ids";
import { isAdmitted } from "../../policy/directory";
import { tallyGroups } from "../tally";
import { lockGroups, moveGroups, nextRevision } from "./move";

/** All the escalations of a group have the same one. */
async function restrictionOf(transaction: Transaction, groupId: string): Promise<string | null> {
  const sample = await transaction.escalation.findFirst({
    where: { groupId },
    select: { restrictedTo: true },
  });
  return sample?.restrictedTo ?? null;
}

export async function findGroup(
  transaction: Transaction,
  actor: MemberActor,
  id: string,
): Promise<Group> {
  const where = { id, organizationId: actor.organization.id };
  const group = isId(id) && (await transaction.group.findFirst({ where }));
  const sample = group && (await restrictionOf(transaction, id));
  if (!group || !isAdmitted(actor, sample || null))
    throw new Problem("not_found", "There is no group with that id.");
  return group;
}

/** Runs a person's correction. The model reads the groups it returns afresh, and never undoes it. */
async function correct(
  actor: MemberActor,
  event: string,
  change: (transaction: Transaction) => Promise<string[]>,
): Promise<void> {
  await db().$transaction(async (transaction) => {
    await lockGroups(transaction);
    const groups = await change(transaction);
    await transaction.group.updateMany({
      where: { id: { in: groups } },
      data: {
        settled: true,
        model: null,
        meaning: null,
        revision: await nextRevision(transaction),
      },
    });
    await tallyGroups(transaction, actor.organization, groups);
    await record(transaction, actor, event, { detail: { groups } });
  });
  publish("insights");
  publish(`organization:${actor.organization.id}`);
}

/** Takes an escalation out of its group, with all that are worded like it unless that is everyone. */
export async function splitGroup(actor: MemberActor, escalationId: string): Promise<void> {
  const { id, title } = await findEscalation(actor, escalationId);
  requireRole(actor, "operator");
  await correct(actor, "group_split", async (transaction) => {
    const { groupId, signature } = await transaction.escalation.findUniqueOrThrow({
      where: { id },
    });
    if (!groupId || !signature) throw new Problem("conflict", "This has not been grouped yet.");
    const { organizationId, kind, family } = await findGroup(transaction, actor, groupId);
    const apart = await transaction.group.create({
      data: { id: newId(), organizationId, kind, title, family },
    });
    const hasOtherWordings = await transaction.escalation.findFirst({
      where: { groupId, signature: { not: signature } },
      select: { id: true },
    });
    const leaving = hasOtherWordings ? { groupId, signature } : { id };
    await transaction.escalation.updateMany({ where: leaving, data: { groupId: apart.id } });
    if (hasOtherWordings)
      await transaction.wording.updateMany({
        where: { groupId, signature },
        data: { groupId: apart.id },
      });
    const oldest = await transaction.escalation.findFirst({
      where: { groupId },
      orderBy: { id: "asc" },
      select: { title: true },
    });
    if (!oldest) throw new Problem("conflict", "This is already in a group of its own.");
    await transaction.group.update({ where: { id: groupId }, data: oldest });
    return [groupId, apart.id];
  });
}

export async function mergeGroups(
  actor: MemberActor,
  fromId: string,
  intoId: string,
): Promise<void> {
  requireRole(actor, "operator");
  await correct(actor, "groups_merged", async (transaction) => {
    const from = await findGroup(transaction, actor, fromId);
    const into = await findGroup(transaction, actor, intoId);
    if (from.mergedIntoId || into.mergedIntoId)
      throw new Problem("conflict", "One of these groups has been merged since you opened it.");
    if (from.id === into.id) throw invalid("", "Choose another group.");
    if (from.kind !== into.kind && !(from.family && into.family)) {
      throw invalid("", "Questions and blockers can share a group. Other kinds keep to their own.");
    }
    if (
      (await restrictionOf(transaction, from.id)) !== (await restrictionOf(transaction, into.id))
    ) {
      throw invalid("", "These two are not open to the same people.");
    }
    await moveGroups(transaction, [{ from: from.id, to: into.id }]);
    return [from.id, into.id];
  });
}
