// People's corrections. Each names the groups that the person saw, and doing one twice does it once.

import { z } from "zod";
import { type MemberActor, requireRole } from "../../access/actor";
import { findEscalation } from "../../escalations/change";
import { moveEscalation } from "../../escalations/store/groups";
import type { Transaction } from "../../platform/db";
import { invalid, Problem } from "../../platform/errors";
import { recordHistory } from "../../platform/history";
import type { ManagementEvent } from "../../platform/history-events";
import { parseInput } from "../../platform/input/parse";
import { findCurrentGroupId } from "./current-group";
import { findGroup, type VisibleGroup } from "./find-group";
import { changeGroups, createGroup, moveWordings, retitleGroup } from "./move";
import { areKeptApart, forgetRefusalsWithin, recordRefusals } from "./refusals";
import { isUpgradingGroups } from "./upgrade";

const split = z.object({
  group: z.guid(),
  /** Set where the person chose a wording. Otherwise one escalation can leave others worded like it. */
  wholeWording: z.boolean().default(false),
});
const side = z.object({ group: z.guid(), signature: z.string().regex(/^[\w-]{1,100}$/) });
const offer = z.tuple([side, side]);

export type Split = z.input<typeof split>;
export type OfferSide = z.output<typeof side>;

function groupsChanged(): Problem {
  return new Problem("conflict", "These groups have changed since you saw them. Look again.");
}

/** `change` returns the groups that it changed, or none if there was nothing left to do. */
function correct(
  actor: MemberActor,
  event: ManagementEvent,
  change: (transaction: Transaction) => Promise<string[]>,
): Promise<void> {
  return changeGroups(async (transaction) => {
    if (await isUpgradingGroups(transaction))
      throw new Problem(
        "conflict",
        "Groups are being rebuilt after an upgrade. Try again shortly.",
      );
    const groups = await change(transaction);
    if (groups.length > 0) await recordHistory(transaction, actor, event, { detail: { groups } });
    return groups;
  });
}

/** The models never move a pinned wording. */
async function pin(transaction: Transaction, groupId: string, signatures: string[]): Promise<void> {
  const where = { groupId, signature: { in: signatures } };
  await transaction.wording.updateMany({ where, data: { pinned: true } });
}

/** Takes an escalation out of its group, with all that are worded like it unless that is everyone. */
export async function splitGroup(
  actor: MemberActor,
  escalationId: string,
  input: Split,
): Promise<void> {
  const { id, organizationId, kind, title } = await findEscalation(actor, escalationId);
  requireRole(actor, "operator");
  const { group: from, wholeWording } = parseInput(split, input);
  await correct(actor, "group_split", async (transaction) => {
    const { groupId, signature } = await transaction.escalation.findUniqueOrThrow({
      where: { id },
    });
    if (!groupId || !signature) throw new Problem("conflict", "This has not been grouped yet.");
    if (groupId !== (await findCurrentGroupId(from, transaction))) return [];
    if (groupId !== from.toLowerCase()) throw groupsChanged();
    const findOther = (where: object) =>
      transaction.escalation.findFirst({
        where: { groupId, ...where },
        orderBy: { id: "asc" },
        select: { id: true },
      });

    if (await findOther({ signature: { not: signature } })) {
      const to = await createGroup(transaction, { organizationId, kind, title });
      await moveWordings(transaction, { from: groupId, to, signature });
      await pin(transaction, to, [signature]);
      const left = await transaction.wording.findMany({
        where: { groupId },
        select: { signature: true },
      });
      await recordRefusals(
        transaction,
        organizationId,
        signature,
        left.map((one) => one.signature),
      );
      return [groupId, to];
    }
    if (wholeWording) return [];
    const twin = await findOther({ id: { not: id } });
    if (!twin) throw new Problem("conflict", "This is already in a group of its own.");
    const to = await createGroup(transaction, { organizationId, kind, title });
    await moveEscalation(transaction, id, to);
    await transaction.wording.updateMany({
      where: { groupId, exampleId: id },
      data: { exampleId: twin.id },
    });
    await retitleGroup(transaction, groupId);
    return [groupId, to];
  });
}

function checkMergeable(from: VisibleGroup, into: VisibleGroup): void {
  const isWorded = ({ kind }: VisibleGroup): boolean => kind === "question" || kind === "blocker";
  if (from.kind !== into.kind && !(isWorded(from) && isWorded(into)))
    throw invalid("", "Questions and blockers can share a group. Other kinds keep to their own.");
  if (from.restrictedTo !== into.restrictedTo)
    throw invalid("", "These two are not open to the same people.");
}

/** `signatures` are the wordings that the person compared. The rest stay only while they pass the check. */
async function merge(
  transaction: Transaction,
  [from, into]: [VisibleGroup, VisibleGroup],
  signatures: string[],
): Promise<string[]> {
  checkMergeable(from, into);
  await moveWordings(transaction, { from: from.id, to: into.id });
  await pin(transaction, into.id, signatures);
  await forgetRefusalsWithin(transaction, into.id);
  return [from.id, into.id];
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
    if (fromId === intoId) throw invalid("", "Choose another group.");
    if (from.id === into.id) return [];
    if (from.id !== fromId.toLowerCase() || into.id !== intoId.toLowerCase()) throw groupsChanged();
    return merge(transaction, [from, into], [from.firstSignature, into.firstSignature]);
  });
}

/** The groups that an offer's two wordings are in now. */
async function findOfferedGroups(
  transaction: Transaction,
  actor: MemberActor,
  [one, other]: [OfferSide, OfferSide],
): Promise<[VisibleGroup, VisibleGroup]> {
  async function findGroupOf({ signature }: OfferSide): Promise<VisibleGroup> {
    const where = { signature, organizationId: actor.organization.id };
    const wording = await transaction.wording.findFirst({ where, select: { groupId: true } });
    return findGroup(transaction, actor, wording?.groupId ?? "");
  }
  return [await findGroupOf(one), await findGroupOf(other)];
}

/** Says that two wordings are the same decision, which merges the newer group into the older. */
export async function confirmLookAlike(actor: MemberActor, input: unknown): Promise<void> {
  requireRole(actor, "operator");
  const sides = parseInput(offer, input);
  const signatures = sides.map(({ signature }) => signature);
  await correct(actor, "groups_merged", async (transaction) => {
    const [one, other] = await findOfferedGroups(transaction, actor, sides);
    if (one.id === other.id) {
      await pin(transaction, one.id, signatures);
      return [];
    }
    if (await areKeptApart(transaction, one.id, other.id))
      throw new Problem("conflict", "Someone has said that these are different decisions.");
    if (one.id !== sides[0].group || other.id !== sides[1].group) throw groupsChanged();
    return merge(transaction, one.id > other.id ? [one, other] : [other, one], signatures);
  });
}

/** Says that two wordings are different decisions. They are never offered or grouped again. */
export async function refuseLookAlike(actor: MemberActor, input: unknown): Promise<void> {
  requireRole(actor, "operator");
  const sides = parseInput(offer, input);
  const [{ signature }, { signature: otherSignature }] = sides;
  const organizationId = actor.organization.id;
  await correct(actor, "groups_kept_apart", async (transaction) => {
    const [one, other] = await findOfferedGroups(transaction, actor, sides);
    if (one.id === other.id)
      throw new Problem("conflict", "These are now one group. Split it on the group's page.");
    const where = { organizationId, signature, otherSignature };
    if ((await transaction.refusal.count({ where })) > 0) return [];
    await recordRefusals(transaction, organizationId, signature, [otherSignature]);
    return [one.id, other.id];
  });
}
