import { z } from "zod";
import { now } from "../clock";
import { db, type Transaction } from "../db";
import { publish } from "../events/publish";
import type { Organization, Role, User } from "../generated/prisma/client";
import { record } from "../history";
import { parseInput } from "../input/parse";
import { storePassword } from "./account";
import { confirmPassword } from "./check-password";
import { displayNameField, passwordField, typedPasswordField } from "./fields";
import { deadLink, findLink, type Link, useUpLink } from "./links";
import { hashPassword } from "./passwords";
import { asPerson } from "./sign-ins";
import { insertUser } from "./users";

export interface Welcome {
  link: Link;
  organization: Organization;
  email: string;
  role: Role;
  /** If they have an account. */
  name?: string;
  /** An invitation must never set the password of an account that exists: any admin can make one. */
  needsCurrentPassword: boolean;
}

const newAccount = z.object({ name: displayNameField, password: passwordField });

export async function findWelcome(token: string): Promise<Welcome | null> {
  const link = await findLink(token, ["invitation", "password"]);
  if (!link?.organization || !link.email || !link.role) return null;
  const { organization, email, role } = link;
  const user = await db().user.findUnique({ where: { email } });
  const needsCurrentPassword = link.purpose === "invitation" && user !== null;
  return { link, organization, email, role, name: user?.name, needsCurrentPassword };
}

/** Does the slow hashing now, and returns the part that belongs in the transaction. */
async function prepareAccount(
  { link, email, needsCurrentPassword }: Welcome,
  input: unknown,
): Promise<(transaction: Transaction) => Promise<User>> {
  if (needsCurrentPassword) {
    const { password } = parseInput(z.object({ password: typedPasswordField }), input);
    const user = await confirmPassword(email, password, "password");
    return async () => user;
  }
  const { name, password } = parseInput(newAccount, input);
  const passwordHash = await hashPassword(password);
  return async (transaction) => {
    if (link.purpose === "invitation")
      return insertUser(transaction, { email, name, passwordHash, unverified: true });
    const user = await transaction.user.update({ where: { email }, data: { name } });
    await storePassword(transaction, asPerson(user), { email, passwordHash });
    return user;
  };
}

export async function join(token: string, input: unknown): Promise<Welcome> {
  const welcome = await findWelcome(token);
  if (!welcome) throw deadLink();
  const { link, organization, role } = welcome;
  const storeAccount = await prepareAccount(welcome, input);
  await db().$transaction(async (transaction) => {
    await useUpLink(transaction, link);
    const user = await storeAccount(transaction);
    await transaction.membership.createMany({
      data: { organizationId: organization.id, userId: user.id, role, createdAt: now() },
      skipDuplicates: true,
    });
    await record(transaction, { ...asPerson(user), organization }, "joined", { detail: { role } });
  });
  publish("access");
  return welcome;
}
