import type { LinkPurpose, Prisma, Role } from "../generated/prisma/client";
import { now, secondsFromNow } from "../platform/clock";
import { config } from "../platform/config";
import { db, type Transaction } from "../platform/db";
import { Problem } from "../platform/errors";
import { newId } from "../platform/ids";
import { hashToken, randomToken } from "./tokens";

export const LINK_DAYS = 7;

export type Link = Prisma.OneTimeLinkGetPayload<{ include: { organization: true } }>;

interface NewLink {
  purpose: LinkPurpose;
  /** Whose admins may have seen it. A password link without one reached only its owner. */
  organizationId?: string;
  email?: string;
  role?: Role;
  madeById?: string;
}

export async function insertLink(
  transaction: Transaction,
  link: NewLink,
  seconds = LINK_DAYS * 24 * 3600,
): Promise<string> {
  const token = randomToken();
  const expiresAt = secondsFromNow(seconds);
  await transaction.oneTimeLink.create({
    data: { ...link, id: newId(), tokenHash: hashToken(token), expiresAt },
  });
  return `${config().url}/${link.purpose === "setup" ? "setup" : "join"}/${token}`;
}

export function findLink(token: string, purposes: LinkPurpose[]): Promise<Link | null> {
  return db().oneTimeLink.findFirst({
    where: { tokenHash: hashToken(token), purpose: { in: purposes }, expiresAt: { gt: now() } },
    include: { organization: true },
  });
}

export function openInvitations(email: string): Prisma.OneTimeLinkWhereInput {
  return { purpose: "invitation", email, expiresAt: { gt: now() } };
}

export function deadLinkProblem(): Problem {
  return new Problem("not_found", "This link was already used, has expired or was withdrawn.");
}

export async function useUpLink(transaction: Transaction, { id }: { id: string }): Promise<void> {
  const { count } = await transaction.oneTimeLink.deleteMany({ where: { id } });
  if (count === 0) throw deadLinkProblem();
}
