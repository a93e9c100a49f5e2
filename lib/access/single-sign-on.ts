import { now } from "../clock";
import { config } from "../config";
import { db, type Transaction } from "../db";
import { publish } from "../events/publish";
import type { Role } from "../generated/prisma/client";
import { record } from "../history";
import { displayNameField, emailField } from "./fields";
import { asPerson } from "./sign-ins";
import { insertUser, reclaim } from "./users";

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

async function hasBelonged(
  transaction: Transaction,
  organizationId: string,
  userId: string,
): Promise<boolean> {
  const where = { organizationId, userId };
  return (
    (await transaction.membership.count({ where })) > 0 ||
    (await transaction.pastMembership.count({ where })) > 0
  );
}

/** A domain admits only those new to its organization, so whoever was removed stays out until invited. */
async function offersByDomain(
  transaction: Transaction,
  email: string,
  userId?: string,
): Promise<Offer[]> {
  const rules = config().singleSignOn?.domains.filter(({ domain }) => email.endsWith(`@${domain}`));
  const offers: Offer[] = [];
  for (const { org, role } of rules ?? []) {
    const organization = await transaction.organization.findUnique({ where: { slug: org } });
    if (!organization || (userId && (await hasBelonged(transaction, organization.id, userId))))
      continue;
    offers.push({ organizationId: organization.id, role });
  }
  return offers;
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
    const offers = [
      ...(await takeInvitations(transaction, email)),
      ...(await offersByDomain(transaction, email, known?.id)),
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
