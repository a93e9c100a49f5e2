import { z } from "zod";
import type { User } from "../generated/prisma/client";
import { inBackground } from "../platform/background";
import { secondsFromNow } from "../platform/clock";
import { config } from "../platform/config";
import { db, type Transaction } from "../platform/db";
import { recordHistory, SYSTEM } from "../platform/history";
import { parseInput } from "../platform/input/parse";
import { type PlainEmail, queueEmail } from "../platform/outbox";
import { sendAccountMail } from "./account-mail";
import { emailField } from "./fields";
import { insertLink, openInvitations } from "./links";
import { requirePasswords } from "./passwords";
import { belongsOnlyTo, lockUser } from "./users";

const LINK_SECONDS = 3600;
const BETWEEN_LETTERS_SECONDS = 300;
const SUBJECT = "Choose a new Holdpoint password";

/** Anyone can type any address into the form. */
const VISITOR = { ...SYSTEM, name: "Someone not signed in" };

function letterWithLink(link: string): PlainEmail {
  return {
    subject: SUBJECT,
    text: `This link works once, for an hour:\n\n${link}\n\nUsing it signs you out everywhere and revokes your personal tokens. If you did not ask for it, do nothing.`,
  };
}

function letterWithoutLink(email: string): PlainEmail {
  return {
    subject: SUBJECT,
    text: `Your account also belongs to another organization, or uses single sign-on, so this mail server is not allowed to send your reset link. Ask whoever runs ${config().url} for a link. They can print one with this command:\n\nholdpoint member reset-password --email ${email}\n\nIf you did not ask for a new password, do nothing.`,
  };
}

async function wasJustAsked(transaction: Transaction, email: string): Promise<boolean> {
  const expiresAt = {
    gt: secondsFromNow(LINK_SECONDS - BETWEEN_LETTERS_SECONDS),
    lte: secondsFromNow(LINK_SECONDS),
  };
  const where = { email, purpose: "password", expiresAt } as const;
  return (await transaction.oneTimeLink.count({ where })) > 0;
}

/** Their own organizations or, for someone who has none, those that invite them. */
async function findOrganizationIds(transaction: Transaction, user: User): Promise<string[]> {
  const memberships = await transaction.membership.findMany({
    where: { userId: user.id },
    orderBy: { createdAt: "asc" },
  });
  const ties =
    memberships.length > 0
      ? memberships
      : await transaction.oneTimeLink.findMany({ where: openInvitations(user.email) });
  return ties.flatMap(({ organizationId }) => organizationId ?? []);
}

/** False if none of the organizations has a mail server. */
async function mailThroughOrganization(
  transaction: Transaction,
  { id, email }: User,
  organizationIds: string[],
): Promise<boolean> {
  const channel = await transaction.channel.findFirst({
    where: { organizationId: { in: organizationIds }, type: "email", removedAt: null },
  });
  if (!channel) return false;
  const { organizationId } = channel;
  // Stored even when it is not sent, since it spaces the letters.
  const reset = { purpose: "password", organizationId, email } as const;
  const link = await insertLink(transaction, reset, LINK_SECONDS);
  const isSafe = await belongsOnlyTo(transaction, id, organizationId);
  const letter = isSafe ? letterWithLink(link) : letterWithoutLink(email);
  return queueEmail(transaction, organizationId, email, letter);
}

/** Says nothing of whether the address has an account. */
export async function requestPasswordReset(input: unknown): Promise<void> {
  requirePasswords();
  const { email } = parseInput(z.object({ email: emailField }), input);
  const { mailServer } = config();
  const link = await db().$transaction(async (transaction) => {
    const user = await lockUser(transaction, email);
    if (!user || (await wasJustAsked(transaction, email))) return undefined;
    const organizationIds = await findOrganizationIds(transaction, user);
    if (organizationIds.length === 0) return undefined;
    if (!mailServer && !(await mailThroughOrganization(transaction, user, organizationIds))) {
      return undefined;
    }
    for (const id of organizationIds) {
      const author = { ...VISITOR, organization: { id } };
      await recordHistory(transaction, author, "password_reset_requested", { detail: { email } });
    }
    return mailServer && insertLink(transaction, { purpose: "password", email }, LINK_SECONDS);
  });
  if (mailServer && link) {
    inBackground("mail a reset link", sendAccountMail(mailServer, email, letterWithLink(link)));
  }
}
