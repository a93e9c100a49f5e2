import { now } from "../clock";
import { config } from "../config";
import { db, type Transaction } from "../db";
import { publish } from "../events/publish";
import type { Role, User } from "../generated/prisma/client";
import { record } from "../history";
import { displayNameField, emailField } from "./fields";
import { asPerson } from "./sign-ins";
import { insertUser } from "./users";

/** What the identity provider says of someone. */
export interface Claims {
  email?: unknown;
  email_verified?: unknown;
  name?: unknown;
}

export type Admission = { userId: string } | { refusal: "unverified" | "uninvited" };

interface Offer {
  organizationId: string;
  role: Role;
}

async function takeInvitations(transaction: Transaction, email: string): Promise<Offer[]> {
  return transaction.$queryRaw`
    DELETE FROM "OneTimeLink" WHERE purpose = 'invitation' AND email = ${email} AND "expiresAt" > ${now()}
    RETURNING "organizationId", role`;
}

async function offersByDomain(transaction: Transaction, email: string): Promise<Offer[]> {
  const rules = config().singleSignOn?.domains.filter(({ domain }) => email.endsWith(`@${domain}`));
  const offers: Offer[] = [];
  for (const { org, role } of rules ?? []) {
    const organization = await transaction.organization.findUnique({ where: { slug: org } });
    if (organization) offers.push({ organizationId: organization.id, role });
  }
  return offers;
}

/**
 * Any admin can make an account under any address, by following their own invitation. So once the
 * address's proven owner brings it into another organization, every earlier way in is closed.
 */
async function reclaim(transaction: Transaction, { id, email }: User): Promise<void> {
  await transaction.user.update({ where: { id }, data: { passwordHash: null } });
  await transaction.signIn.deleteMany({ where: { userId: id } });
  await transaction.oneTimeLink.deleteMany({ where: { email, purpose: "password" } });
}

/** Lets in a member, someone invited, or a newcomer from an allowed domain. */
export async function admit(claims: Claims): Promise<Admission> {
  const given = typeof claims.email === "string" ? claims.email : "";
  // Lower-casing turns a few other letters into ASCII ones, and so into someone else's address.
  const email = /^[ -~]+$/.test(given) ? emailField.safeParse(given).data : undefined;
  // Some providers send the flag as a string.
  if (!email || String(claims.email_verified) !== "true") return { refusal: "unverified" };
  const name = displayNameField.safeParse(claims.name).data ?? email.replace(/@.*/, "");

  const admission = await db().$transaction(async (transaction): Promise<Admission> => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${email}))`;
    const known = await transaction.user.findUnique({ where: { email } });
    // A domain admits newcomers only, so whoever was removed stays out until invited.
    const offers = [
      ...(await takeInvitations(transaction, email)),
      ...(known ? [] : await offersByDomain(transaction, email)),
    ];
    if (offers.length === 0) {
      const isMember =
        known && (await transaction.membership.count({ where: { userId: known.id } }));
      return isMember ? { userId: known.id } : { refusal: "uninvited" };
    }
    if (known) await reclaim(transaction, known);
    const user = known ?? (await insertUser(transaction, { email, name }));
    for (const { organizationId, role } of offers) {
      const { count } = await transaction.membership.createMany({
        data: { organizationId, userId: user.id, role, createdAt: now() },
        skipDuplicates: true,
      });
      const author = { ...asPerson(user), organization: { id: organizationId } };
      if (count > 0) await record(transaction, author, "joined", { detail: { email, role } });
    }
    return { userId: user.id };
  });
  if ("userId" in admission) publish("access");
  return admission;
}
