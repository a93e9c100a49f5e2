import type { MemberActor } from "../access/actor";
import { findEscalation } from "../escalations/change";
import { PRESENCE_SECONDS } from "../escalations/vocabulary";
import { now, secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";

export interface Viewer {
  name: string;
  /** Unless they say again that they are there. */
  until: Date;
}

/** Says that a person has a pending item in front of them. The timeline notes the first time. */
export async function markOpened(actor: MemberActor, id: string): Promise<void> {
  const { id: escalationId, organizationId, status } = await findEscalation(actor, id);
  if (status !== "pending") return;
  await db().$transaction(async (transaction) => {
    // Its row lock also keeps two tabs from both noting the first time.
    await transaction.membership.update({
      where: { organizationId_userId: { organizationId, userId: actor.id } },
      data: { viewing: escalationId, viewingUntil: secondsFromNow(PRESENCE_SECONDS) },
    });
    const where = { escalationId, event: "opened", actorId: actor.id };
    if ((await transaction.historyEntry.count({ where })) > 0) return;
    await recordHistory(transaction, actor, "opened", { escalationId });
  });
  publish(`organization:${organizationId}`);
}

export async function markClosed(actor: MemberActor, id: string): Promise<void> {
  const { id: viewing, organizationId } = await findEscalation(actor, id);
  const where = { organizationId, userId: actor.id, viewing };
  const { count } = await db().membership.updateMany({ where, data: { viewing: null } });
  if (count > 0) publish(`organization:${organizationId}`);
}

/** Who else has it open. */
export function viewersOf(actor: MemberActor, id: string): Promise<Viewer[]> {
  return db().$queryRaw<Viewer[]>`
    SELECT u.name, m."viewingUntil" AS until FROM "Membership" m JOIN "User" u ON u.id = m."userId"
    WHERE m."organizationId" = ${actor.organization.id}::uuid AND m.viewing = ${id}::uuid
      AND m."viewingUntil" > ${now()} AND u.id <> ${actor.id}::uuid
    ORDER BY u.name`;
}
