import type { User } from "../generated/prisma/client";
import { now } from "../platform/clock";
import type { Transaction } from "../platform/db";
import { newId } from "../platform/ids";

export function insertUser(
  transaction: Transaction,
  user: { email: string; name: string; passwordHash?: string; unverified?: boolean },
): Promise<User> {
  return transaction.user.create({ data: { ...user, id: newId(), createdAt: now() } });
}

/** Also holds off a new membership, whose foreign key needs the row. */
export async function lockUser(transaction: Transaction, email: string): Promise<User | null> {
  await transaction.$executeRaw`SELECT FROM "User" WHERE email = ${email} FOR UPDATE`;
  return transaction.user.findUnique({ where: { email } });
}

/**
 * An admin can read their organization's invitations and mail. So these may set the password only of
 * an account that belongs nowhere else or, if it has left them all, that never did. One that signs on
 * through a provider is its owner's, who would never notice a password.
 */
export async function belongsOnlyTo(
  transaction: Transaction,
  userId: string,
  organizationId: string,
): Promise<boolean> {
  if ((await transaction.signOnIdentity.count({ where: { userId } })) > 0) return false;
  const current = await transaction.membership.findMany({ where: { userId } });
  const memberships =
    current.length > 0 ? current : await transaction.pastMembership.findMany({ where: { userId } });
  return memberships.every((membership) => membership.organizationId === organizationId);
}

/**
 * Any admin can make an account under any address, by following their own invitation. So once it is
 * brought into another organization for the address's owner, its password and sign-ins end.
 */
export async function reclaimAccount(transaction: Transaction, { id, email }: User): Promise<void> {
  await transaction.user.update({ where: { id }, data: { passwordHash: null, unverified: false } });
  await transaction.signIn.deleteMany({ where: { userId: id } });
  await transaction.oneTimeLink.deleteMany({ where: { email, purpose: "password" } });
}
