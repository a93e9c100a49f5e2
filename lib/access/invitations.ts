import { z } from "zod";
import type { OneTimeLink } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { Problem } from "../platform/errors";
import { recordHistory } from "../platform/history";
import { parseInput } from "../platform/input/parse";
import { queueEmail } from "../platform/outbox";
import { type Administrator, type MemberActor, requireRole } from "./actor";
import { emailField, idField, roleField } from "./fields";
import { insertLink, LINK_DAYS } from "./links";

export type Invitation = Pick<OneTimeLink, "id" | "email" | "role" | "expiresAt">;

/** Returns how many there were. Those that had expired go without an entry. */
export async function withdrawInvitations(
  transaction: Transaction,
  actor: Administrator,
  which: { id: string } | { email: string } | { madeById: string },
  reason?: string,
): Promise<number> {
  const where = { ...which, organizationId: actor.organization.id, purpose: "invitation" } as const;
  const links = await transaction.oneTimeLink.findMany({ where });
  await transaction.oneTimeLink.deleteMany({ where });
  for (const { email, role } of links.filter(({ expiresAt }) => expiresAt > now())) {
    await recordHistory(transaction, actor, "invitation_withdrawn", {
      detail: { email, role, reason },
    });
  }
  return links.length;
}

/** Returns the link, and emails it where there is a mail server. Inviting again replaces it. */
export async function inviteMember(actor: MemberActor, input: unknown): Promise<string> {
  requireRole(actor, "admin");
  const { email, role } = parseInput(z.object({ email: emailField, role: roleField }), input);
  const organizationId = actor.organization.id;
  return db().$transaction(async (transaction) => {
    // Locked, so that a removal or demotion under way cannot miss this link.
    const isAdmin = await transaction.$executeRaw`
      SELECT FROM "Membership"
      WHERE "organizationId" = ${organizationId}::uuid AND "userId" = ${actor.id}::uuid AND role = 'admin'
      FOR SHARE`;
    if (!isAdmin) throw new Problem("forbidden", "You are no longer an admin.");
    if (await transaction.membership.count({ where: { organizationId, user: { email } } })) {
      throw new Problem("conflict", `${email} is already a member.`);
    }
    const invitation = { purpose: "invitation", organizationId, email } as const;
    await withdrawInvitations(transaction, actor, { email }, "A new invitation replaced it");
    await recordHistory(transaction, actor, "invited", { detail: { email, role } });
    const link = await insertLink(transaction, { ...invitation, role, madeById: actor.id });
    await queueEmail(transaction, organizationId, email, {
      subject: `Join ${actor.organization.name} on Holdpoint`,
      text: `${actor.name} has invited you. This link works once, for ${LINK_DAYS} days:\n\n${link}`,
    });
    return link;
  });
}

export function listInvitations(actor: MemberActor): Promise<Invitation[]> {
  requireRole(actor, "admin");
  const organizationId = actor.organization.id;
  return db().oneTimeLink.findMany({
    where: { organizationId, purpose: "invitation", expiresAt: { gt: now() } },
    select: { id: true, email: true, role: true, expiresAt: true },
    orderBy: { id: "asc" },
  });
}

export async function withdrawInvitation(actor: MemberActor, id: unknown): Promise<void> {
  requireRole(actor, "admin");
  const which = { id: parseInput(idField, id) };
  const count = await db().$transaction((transaction) =>
    withdrawInvitations(transaction, actor, which),
  );
  if (count === 0) throw new Problem("not_found", "That invitation no longer exists.");
}
