import { z } from "zod";
import type { Organization } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { type Author, record } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { newId } from "../platform/ids";
import { flag, pointer } from "../platform/input/fields";
import { parseInput } from "../platform/input/parse";
import { parseChange, type Seen } from "../platform/input/rebase";
import { storable } from "../platform/text";
import { type MemberActor, type Person, requireRole } from "./actor";
import { displayNameField } from "./fields";
import { findMemberActor } from "./member";

// An organization's address is the first part of a path, so it cannot be one of Holdpoint's own.
const RESERVED = new Set(["api", "forgot-password", "join", "setup", "sign-in"]);

const naming = z.object({ name: displayNameField });

const maskingPolicy = z
  .object({
    hiddenPaths: z.array(pointer.min(2).transform(storable)).max(100),
    hideEmails: flag,
    hidePhones: flag,
  })
  .partial();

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
  await record(transaction, { ...author, organization }, "organization_created");
  return organization;
}

export async function foundOrganization(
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
  const { name } = parseInput(naming, input);
  const organization = await db().$transaction((transaction) =>
    foundOrganization(transaction, actor, name),
  );
  publish("access");
  return organization;
}

/** Changes of settings take turns, since each builds on what is stored. */
export async function lockOrganization(
  transaction: Transaction,
  id: string,
): Promise<Organization> {
  await transaction.$executeRaw`SELECT FROM "Organization" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return transaction.organization.findUniqueOrThrow({ where: { id } });
}

async function updateOrganization(
  actor: MemberActor,
  schema: typeof naming | typeof maskingPolicy,
  input: unknown,
  seen?: Seen,
): Promise<void> {
  requireRole(actor, "admin");
  const { id } = actor.organization;
  await db().$transaction(async (transaction) => {
    const stored = await lockOrganization(transaction, id);
    const data = parseChange(schema, input, { seen, stored });
    await transaction.organization.update({ where: { id }, data });
    const { name, hiddenPaths, hideEmails, hidePhones } = stored;
    const before = { name, hiddenPaths, hideEmails, hidePhones };
    const changes = listChanges(before, { ...before, ...data });
    await record(transaction, actor, "organization_changed", { detail: { ...data, changes } });
  });
  publish("access");
}

export function renameOrganization(actor: MemberActor, input: unknown, seen?: Seen): Promise<void> {
  return updateOrganization(actor, naming, input, seen);
}

/** Fields left out stay as they are. */
export function setMaskingPolicy(actor: MemberActor, input: unknown, seen?: Seen): Promise<void> {
  return updateOrganization(actor, maskingPolicy, input, seen);
}

export function organizationsOf(
  person: Person,
): Promise<Pick<Organization, "id" | "slug" | "name">[]> {
  return db().organization.findMany({
    where: { memberships: { some: { userId: person.id } } },
    select: { id: true, slug: true, name: true },
    orderBy: { createdAt: "asc" },
  });
}

/** The membership is part of the query, so finding the organization is being allowed in. */
export async function memberOf(person: Person, slug: string): Promise<MemberActor> {
  const member = await findMemberActor({
    userId: person.id,
    organization: { slug: storable(slug).toLowerCase() },
  });
  if (!member) throw new Problem("not_found", "You belong to no organization of that name.");
  return member;
}
