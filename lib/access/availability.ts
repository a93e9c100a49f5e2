import { z } from "zod";
import { db } from "../platform/db";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { looseBoolean, oneOf } from "../platform/input/fields";
import { parseInput } from "../platform/input/parse";
import { type MemberActor, requireRole } from "./actor";
import { idField } from "./fields";

const EMAIL_LEVELS = ["mine", "urgent", "all", "off"] as const;

export type EmailLevel = (typeof EMAIL_LEVELS)[number];

const change = z.object({
  id: idField.optional(),
  away: looseBoolean.optional(),
  emailLevel: oneOf(EMAIL_LEVELS).optional(),
});

/** A member's own. A manager may also say that someone else is away. */
export async function setAvailability(actor: MemberActor, input: unknown): Promise<void> {
  const { id: userId = actor.id, away, emailLevel } = parseInput(change, input);
  if (userId !== actor.id) requireRole(actor, "manager");
  const data = { away, emailLevel: userId === actor.id ? emailLevel : undefined };
  await db().$transaction(async (transaction) => {
    const where = { organizationId: actor.organization.id, userId };
    const stored = await transaction.membership.findFirst({ where, include: { user: true } });
    if (!stored) throw new Problem("not_found", "That person is not a member.");
    await transaction.membership.updateMany({ where, data });
    const changes = listChanges(
      { away: stored.away, emailLevel: stored.emailLevel },
      { away: away ?? stored.away, emailLevel: data.emailLevel ?? stored.emailLevel },
    );
    const detail = { userId, email: stored.user.email, ...data, changes };
    await recordHistory(transaction, actor, "availability_set", { detail });
  });
  publish("settings");
}
