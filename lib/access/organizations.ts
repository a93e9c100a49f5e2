import { z } from "zod";
import type { Organization } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { type Author, recordHistory } from "../platform/history";
import { newId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import { toStorableText } from "../platform/text";
import { type MemberActor, type Person, requireRole } from "./actor";
import { displayNameField } from "./fields";
import { findMemberActor } from "./member";

// An organization's address is the first part of a path, so it cannot be one of Holdpoint's own.
const RESERVED = new Set(["api", "forgot-password", "join", "setup", "sign-in"]);

export const organizationNameSchema = z.object({ name: displayNameField });

export function slugOf(name: string): string {
  const unaccented = name.normalize("NFD").replace(/(?<=[a-z])\p{M}+/giu, "");
  const words = unaccented.normalize("NFC").toLowerCase();
  return words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "";
}

export async function insertOrganization(
  transaction: Transaction,
  author: Author,
  name: string,
): Promise<Organization> {
  const slug = slugOf(name);
  if (!slug) throw invalid("", "An organization's name needs a letter or a digit.");
  const [organization] = RESERVED.has(slug)
    ? []
    : await transaction.organization.createManyAndReturn({
        data: { id: newId(), slug, name, createdAt: now() },
        skipDuplicates: true,
      });
  if (!organization) throw new Problem("conflict", `The name "${slug}" is taken. Choose another.`);
  await recordHistory(transaction, { ...author, organization }, "organization_created");
  return organization;
}

export async function insertOrganizationWithAdmin(
  transaction: Transaction,
  founder: Person,
  name: string,
): Promise<Organization> {
  const organization = await insertOrganization(transaction, founder, name);
  await transaction.membership.create({
    data: { organizationId: organization.id, userId: founder.id, role: "admin", createdAt: now() },
  });
  return organization;
}

export async function createOrganization(
  actor: MemberActor,
  input: unknown,
): Promise<Organization> {
  requireRole(actor, "admin");
  const { name } = parseInput(organizationNameSchema, input);
  const organization = await db().$transaction((transaction) =>
    insertOrganizationWithAdmin(transaction, actor, name),
  );
  publish("settings");
  return organization;
}

/** Changes of settings, members and channels take turns, since each builds on what is stored. */
export async function lockOrganization(
  transaction: Transaction,
  id: string,
): Promise<Organization> {
  await transaction.$executeRaw`SELECT FROM "Organization" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return transaction.organization.findUniqueOrThrow({ where: { id } });
}

export function listOrganizationsOf(
  person: Person,
): Promise<Pick<Organization, "id" | "slug" | "name">[]> {
  return db().organization.findMany({
    where: { memberships: { some: { userId: person.id } } },
    select: { id: true, slug: true, name: true },
    orderBy: { createdAt: "asc" },
  });
}

/** The membership is part of the query, so finding the organization is being allowed in. */
export async function findMembership(person: Person, slug: string): Promise<MemberActor> {
  const member = await findMemberActor({
    userId: person.id,
    organization: { slug: toStorableText(slug).toLowerCase() },
  });
  if (!member)
    throw new Problem("not_found", "You are not a member of an organization with that name.");
  return member;
}
