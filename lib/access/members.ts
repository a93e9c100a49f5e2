import { z } from "zod";
import type { Role } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { parseInput } from "../platform/input/parse";
import { parseChange, type Seen } from "../platform/input/rebase";
import { type Administrator, type MemberActor, requireRole } from "./actor";
import { idField, roleField } from "./fields";
import { withdrawInvitations } from "./invitations";
import { lockOrganization } from "./organizations";

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role;
}

export async function listMembers(actor: MemberActor): Promise<Member[]> {
  const memberships = await db().membership.findMany({
    where: { organizationId: actor.organization.id },
    select: { role: true, user: { select: { id: true, name: true, email: true } } },
    orderBy: { user: { name: "asc" } },
  });
  return memberships.map(({ role, user }) => ({ ...user, role }));
}

/** Locks the admins, so that two of them cannot each remove the other. */
async function keepAnAdmin(
  transaction: Transaction,
  organizationId: string,
  leavingUserId: string,
): Promise<void> {
  const admins = await transaction.$queryRaw<{ userId: string }[]>`
    SELECT "userId" FROM "Membership"
    WHERE "organizationId" = ${organizationId}::uuid AND role = 'admin'
    ORDER BY "userId" FOR UPDATE`;
  if (admins.length === 1 && admins[0]?.userId === leavingUserId) {
    throw new Problem("conflict", "This is the only admin. Make someone else an admin first.");
  }
}

/** They saw each link that they made, and could come back in by it. */
async function stepDown(
  transaction: Transaction,
  actor: Administrator,
  userId: string,
): Promise<void> {
  await keepAnAdmin(transaction, actor.organization.id, userId);
  const reason = "The person who sent the invitation is no longer an admin";
  await withdrawInvitations(transaction, actor, { madeById: userId }, reason);
}

export async function storeRole(
  transaction: Transaction,
  actor: Administrator,
  { id: userId, email }: { id: string; email: string },
  role: Role,
): Promise<void> {
  const organizationId = actor.organization.id;
  if (role !== "admin") await stepDown(transaction, actor, userId);
  const before = await transaction.membership.findFirst({ where: { organizationId, userId } });
  await transaction.membership.upsert({
    where: { organizationId_userId: { organizationId, userId } },
    create: { organizationId, userId, role, createdAt: now() },
    update: { role },
  });
  const changes = listChanges({ role: before?.role }, { role });
  await recordHistory(transaction, actor, "role_set", { detail: { email, role, changes } });
}

async function findMember(
  transaction: Transaction,
  actor: MemberActor,
  id: string,
): Promise<{ id: string; email: string }> {
  const user = await transaction.user.findFirst({
    where: { id, memberships: { some: { organizationId: actor.organization.id } } },
  });
  if (!user) throw new Problem("not_found", "That person is not a member.");
  return user;
}

export async function changeRole(actor: MemberActor, input: unknown, seen?: Seen): Promise<void> {
  requireRole(actor, "admin");
  const { id: userId } = parseInput(z.object({ id: idField }), input);
  const organizationId = actor.organization.id;
  await db().$transaction(async (transaction) => {
    await lockOrganization(transaction, organizationId);
    const user = await findMember(transaction, actor, userId);
    const stored = await transaction.membership.findFirstOrThrow({
      where: { organizationId, userId },
    });
    const { role } = parseChange(z.object({ role: roleField }), input, { seen, stored });
    await storeRole(transaction, actor, user, role);
  });
  publish("settings");
}

/** Their personal tokens go with the membership, and their sign-ins with their last one. */
export async function removeMember(actor: MemberActor, id: unknown): Promise<void> {
  requireRole(actor, "admin");
  const organizationId = actor.organization.id;
  await db().$transaction(async (transaction) => {
    const { id: userId, email } = await findMember(transaction, actor, parseInput(idField, id));
    await stepDown(transaction, actor, userId);
    await transaction.$executeRaw`
      WITH ended AS (
        DELETE FROM "Membership"
        WHERE "organizationId" = ${organizationId}::uuid AND "userId" = ${userId}::uuid RETURNING *
      )
      INSERT INTO "PastMembership" ("organizationId", "userId", "joinedAt", "removedAt")
      SELECT "organizationId", "userId", "createdAt", ${now()}::timestamptz FROM ended`;
    await transaction.signIn.deleteMany({ where: { userId, user: { memberships: { none: {} } } } });
    await withdrawInvitations(transaction, actor, { email }, "The member was removed");
    const isLast = (await transaction.membership.count({ where: { userId } })) === 0;
    const ownLinks = isLast ? [{ purpose: "password" as const }] : [];
    await transaction.oneTimeLink.deleteMany({
      where: { email, OR: [{ organizationId }, ...ownLinks] },
    });
    await recordHistory(transaction, actor, "member_removed", { detail: { email } });
  });
  publish("settings");
}
