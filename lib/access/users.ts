import { now } from "../clock";
import type { Transaction } from "../db";
import type { User } from "../generated/prisma/client";
import { newId } from "../ids";

export function insertUser(
  transaction: Transaction,
  user: { email: string; name: string; passwordHash?: string; unverified?: boolean },
): Promise<User> {
  return transaction.user.create({ data: { ...user, id: newId(), createdAt: now() } });
}

/**
 * Any admin can make an account under any address, by following their own invitation. So once it is
 * brought into another organization for the address's owner, every earlier way in is closed.
 */
export async function reclaim(transaction: Transaction, { id, email }: User): Promise<void> {
  await transaction.user.update({ where: { id }, data: { passwordHash: null, unverified: false } });
  await transaction.signIn.deleteMany({ where: { userId: id } });
  await transaction.oneTimeLink.deleteMany({ where: { email, purpose: "password" } });
}
