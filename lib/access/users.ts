import { now } from "../clock";
import type { Transaction } from "../db";
import type { User } from "../generated/prisma/client";
import { newId } from "../ids";

export function insertUser(
  transaction: Transaction,
  user: { email: string; name: string; passwordHash?: string },
): Promise<User> {
  return transaction.user.create({ data: { ...user, id: newId(), createdAt: now() } });
}
