import type { MemberActor } from "../../access/actor";
import type { Group } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";
import { Problem } from "../../platform/errors";
import { isId } from "../../platform/ids";
import { isAdmitted } from "../../settings/directory";
import { findCurrentGroupId } from "./current-group";

export interface VisibleGroup extends Group {
  /** All the escalations of a group have the same one. */
  restrictedTo: string | null;
  /** Of its oldest escalation, after which it is named. */
  firstSignature: string;
}

/** The group with this id, or the one that it was merged into, if the member may see it. */
export async function findGroup(
  transaction: Transaction,
  actor: MemberActor,
  id: string,
): Promise<VisibleGroup> {
  const groupId = await findCurrentGroupId(id, transaction);
  const where = { groupId, organizationId: actor.organization.id };
  const select = { restrictedTo: true, signature: true, group: true };
  const first = isId(id)
    ? await transaction.escalation.findFirst({ where, select, orderBy: { id: "asc" } })
    : null;
  if (!first?.group || !isAdmitted(actor, first.restrictedTo))
    throw new Problem("not_found", "There is no group with that id.");
  return {
    ...first.group,
    restrictedTo: first.restrictedTo,
    firstSignature: first.signature ?? "",
  };
}
