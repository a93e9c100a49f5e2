import { z } from "zod";
import type { Role, User } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { config } from "../platform/config";
import { db, type Transaction } from "../platform/db";
import { publish } from "../platform/events/publish";
import { type Address, type Claims, readAddress } from "./claims";
import { displayNameField } from "./fields";
import { enterOrganization } from "./join";
import { insertUser, reclaimAccount } from "./users";

export type Admission =
  { userId: string } | { refusal: "unverified" | "uninvited" | "another_identity" };

const identityClaims = z
  .object({ iss: z.string().min(1), sub: z.string().min(1).max(255) })
  .transform(({ iss, sub }) => ({ issuer: iss, subject: sub }));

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

function rulesFor(domain: string): { org: string; role: Role }[] {
  return config().singleSignOn?.domains.filter((rule) => rule.domain === domain) ?? [];
}

/** A domain admits only those new to its organization, so whoever was removed stays out until invited. */
async function offersByDomain(
  transaction: Transaction,
  { domain, isAtDomain }: Address,
  userId?: string,
): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const { org, role } of isAtDomain ? rulesFor(domain) : []) {
    const organization = await transaction.organization.findUnique({ where: { slug: org } });
    if (!organization || (userId && (await hasBelonged(transaction, organization.id, userId))))
      continue;
    offers.push({ organizationId: organization.id, role });
  }
  return offers;
}

async function takeOffers(
  transaction: Transaction,
  address: Address | undefined,
  userId?: string,
): Promise<Offer[]> {
  if (!address?.isProven) return [];
  return [
    ...(await takeInvitations(transaction, address.email)),
    ...(await offersByDomain(transaction, address, userId)),
  ];
}

/** Older accounts keep their personal Google sign-on, unless a Workspace should manage the address. */
function mayClaim(address: Address, user: User | null): boolean {
  if (address.isProven) return true;
  return user?.predatesIdentities === true && rulesFor(address.domain).length === 0;
}

/**
 * Lets in a member, someone invited, or a newcomer from an allowed domain. An address finds the
 * account only once; from then on the issuer and subject do.
 */
export async function admitBySingleSignOn(
  idToken: Claims,
  userinfo: Claims = {},
): Promise<Admission> {
  const identity = identityClaims.parse(idToken);
  const sources = userinfo.sub === idToken.sub ? [idToken, userinfo] : [idToken];
  const address = sources.map(readAddress).find(Boolean);
  const name = sources.map((claims) => displayNameField.safeParse(claims.name).data).find(Boolean);

  const admission = await db().$transaction(async (transaction): Promise<Admission> => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${address?.email ?? ""}))`;
    const tied = await transaction.user.findFirst({ where: { identities: { some: identity } } });
    const email = tied?.email ?? address?.email;
    if (!email) return { refusal: "unverified" };
    const known = tied ?? (await transaction.user.findUnique({ where: { email } }));
    if (!tied && address && !mayClaim(address, known)) return { refusal: "unverified" };
    if (!tied && known) {
      const where = { userId: known.id, issuer: identity.issuer };
      if (await transaction.signOnIdentity.count({ where })) return { refusal: "another_identity" };
    }

    // An invitation is for the account that has the address, whoever the provider gives it to.
    const isAnothers =
      address &&
      address.email !== email &&
      (await transaction.user.count({ where: { email: address.email } }));
    const offers = isAnothers ? [] : await takeOffers(transaction, address, known?.id);
    const isMember = known && (await transaction.membership.count({ where: { userId: known.id } }));
    if (offers.length === 0 && !isMember) return { refusal: "uninvited" };
    if (known && offers.length > 0) await reclaimAccount(transaction, known);
    const user =
      known ?? (await insertUser(transaction, { email, name: name ?? email.replace(/@.*/, "") }));
    // An unproven address ties nothing, so that it can never shut out the address's owner.
    if (!tied && address?.isProven)
      await transaction.signOnIdentity.create({ data: { ...identity, userId: user.id } });
    for (const offer of offers) await enterOrganization(transaction, user, offer);
    return { userId: user.id };
  });
  if ("userId" in admission) publish("settings");
  return admission;
}
