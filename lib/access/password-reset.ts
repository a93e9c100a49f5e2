import { z } from "zod";
import { secondsFromNow } from "../clock";
import { db } from "../db";
import { record } from "../history";
import { parseInput } from "../input/parse";
import { sendLetter } from "../outbox";
import { emailField } from "./fields";
import { insertLink } from "./links";
import { requirePasswords } from "./passwords";
import { asPerson } from "./sign-ins";

const LINK_SECONDS = 3600;
const BETWEEN_LETTERS_SECONDS = 300;

/** Says nothing of whether the address has an account. */
export async function requestPasswordReset(input: unknown): Promise<void> {
  requirePasswords();
  const { email } = parseInput(z.object({ email: emailField }), input);
  await db().$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT FROM "User" WHERE email = ${email} FOR NO KEY UPDATE`;
    const [membership, another] = await transaction.membership.findMany({
      where: { user: { email } },
      include: {
        user: true,
        organization: { include: { channels: { where: { type: "email", removedAt: null } } } },
      },
    });
    // An admin can read what their own mail server carries, and must not reach another organization by it.
    if (!membership || another || membership.organization.channels.length === 0) return;
    const fresh = {
      gt: secondsFromNow(LINK_SECONDS - BETWEEN_LETTERS_SECONDS),
      lte: secondsFromNow(LINK_SECONDS),
    };
    if (
      await transaction.oneTimeLink.count({
        where: { email, purpose: "password", expiresAt: fresh },
      })
    )
      return;

    const { organizationId, role, user, organization } = membership;
    const link = await insertLink(
      transaction,
      { purpose: "password", organizationId, email, role },
      LINK_SECONDS,
    );
    await sendLetter(transaction, organizationId, email, {
      subject: "Choose a new Holdpoint password",
      text: `This link works once, for an hour:\n\n${link}\n\nIf you did not ask for it, do nothing.`,
    });
    await record(transaction, { ...asPerson(user), organization }, "password_reset_requested");
  });
}
