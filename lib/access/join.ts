import { z } from "zod";
import type { Organization, Role, User } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { parseInput } from "../platform/input/parse";
import { resetPassword, storePassword } from "./account";
import { confirmPassword } from "./check-password";
import { displayNameField, passwordField, typedPasswordField } from "./fields";
import { deadLinkProblem, findLink, type Link, openInvitations, useUpLink } from "./links";
import { hashPassword } from "./passwords";
import { asPerson } from "./sign-ins";
import { belongsOnlyTo, insertUser, lockUser } from "./users";

export interface JoinOffer {
  link: Link;
  organization: Organization | null;
  email: string;
  role: Role | null;
  /** If they have an account. */
  name?: string;
  needsCurrentPassword: boolean;
  /** The link replaces a password, and so ends the account's sign-ins and personal tokens. */
  isReset: boolean;
}

const newAccount = z.object({ name: displayNameField, password: passwordField });

async function maySetPassword(transaction: Transaction, link: Link, user: User): Promise<boolean> {
  const { organizationId, purpose } = link;
  if (!organizationId) return true;
  // An invitation that is left over must not open the account of someone who has since joined.
  const isLeftOver =
    purpose === "invitation" &&
    (await transaction.membership.count({ where: { userId: user.id } })) > 0;
  return !isLeftOver && belongsOnlyTo(transaction, user.id, organizationId);
}

export async function findJoinOffer(token: string): Promise<JoinOffer | null> {
  const link = await findLink(token, ["invitation", "password"]);
  if (!link?.email) return null;
  const { organization, email, role } = link;
  const user = await db().user.findUnique({ where: { email } });
  const needsCurrentPassword = user !== null && !(await maySetPassword(db(), link, user));
  if (needsCurrentPassword && link.purpose === "password") return null;
  // A link with a role welcomes a new member, who may have no password yet.
  const isReset = !needsCurrentPassword && (Boolean(user?.passwordHash) || role === null);
  return { link, organization, email, role, name: user?.name, needsCurrentPassword, isReset };
}

/** Does the slow hashing now, and returns the part that belongs in the transaction. */
async function prepareAccount(
  { link, email, name: knownName, needsCurrentPassword, isReset }: JoinOffer,
  input: unknown,
): Promise<(transaction: Transaction, existing: User | null) => Promise<User>> {
  if (needsCurrentPassword) {
    const { password } = parseInput(z.object({ password: typedPasswordField }), input);
    const user = await confirmPassword(email, password, "password");
    return async () => user;
  }
  const form = knownName
    ? newAccount.extend({ name: displayNameField.default(knownName) })
    : newAccount;
  const { name, password } = parseInput(form, input);
  const passwordHash = await hashPassword(password);
  const unverified = link.organizationId !== null;
  return async (transaction, existing) => {
    if (!existing) return insertUser(transaction, { email, name, passwordHash, unverified });
    if (!(await maySetPassword(transaction, link, existing))) throw deadLinkProblem();
    const user = await transaction.user.update({ where: { email }, data: { name, unverified } });
    if (isReset) await resetPassword(transaction, asPerson(user), user, passwordHash);
    else await storePassword(transaction, asPerson(user), { email, passwordHash });
    return user;
  };
}

/** Does nothing for someone who is already a member. */
export async function enterOrganization(
  transaction: Transaction,
  user: User,
  { organizationId, role }: { organizationId: string; role: Role },
): Promise<void> {
  const { count } = await transaction.membership.createMany({
    data: { organizationId, userId: user.id, role, createdAt: now() },
    skipDuplicates: true,
  });
  const author = { ...asPerson(user), organization: { id: organizationId } };
  if (count > 0) await recordHistory(transaction, author, "joined", { detail: { role } });
}

/** A reset that an organization mailed also accepts its invitation, which went the same way. */
async function takeInvitation(
  transaction: Transaction,
  { link, email }: JoinOffer,
): Promise<Pick<Link, "organizationId" | "role"> | null> {
  if (link.purpose === "invitation" || !link.organizationId) return link;
  const invitation = await transaction.oneTimeLink.findFirst({
    where: { ...openInvitations(email), organizationId: link.organizationId },
  });
  if (invitation) await useUpLink(transaction, invitation);
  return invitation;
}

export async function acceptInvitation(token: string, input: unknown): Promise<JoinOffer> {
  const welcome = await findJoinOffer(token);
  if (!welcome) throw deadLinkProblem();
  const storeAccount = await prepareAccount(welcome, input);
  await db().$transaction(async (transaction) => {
    const existing = await lockUser(transaction, welcome.email);
    await useUpLink(transaction, welcome.link);
    const user = await storeAccount(transaction, existing);
    const { organizationId, role } = (await takeInvitation(transaction, welcome)) ?? {};
    if (organizationId && role)
      await enterOrganization(transaction, user, { organizationId, role });
  });
  publish("settings");
  return welcome;
}
