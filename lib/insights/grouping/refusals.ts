import { Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";

const { sql } = Prisma;

/** Remembers that a person said this wording is not the same decision as any of the others. */
export async function recordRefusals(
  transaction: Transaction,
  organizationId: string,
  signature: string,
  others: string[],
): Promise<void> {
  const data = others.flatMap((other) => [
    { organizationId, signature, otherSignature: other },
    { organizationId, signature: other, otherSignature: signature },
  ]);
  await transaction.refusal.createMany({ data, skipDuplicates: true });
}

/** The refusals between a wording of one group and a wording of the other. */
export function selectRefusals(oneGroup: Prisma.Sql, otherGroup: Prisma.Sql): Prisma.Sql {
  return sql`
    SELECT r.* FROM "Wording" one
    JOIN "Refusal" r ON r.signature = one.signature AND r."organizationId" = one."organizationId"
    JOIN "Wording" other ON other.signature = r."otherSignature" AND other."organizationId" = r."organizationId"
    WHERE one."groupId" = ${oneGroup} AND other."groupId" = ${otherGroup}`;
}

export async function areKeptApart(
  transaction: Transaction,
  one: string,
  other: string,
): Promise<boolean> {
  const refusals = selectRefusals(sql`${one}::uuid`, sql`${other}::uuid`);
  return (await transaction.$queryRaw<unknown[]>`${refusals} LIMIT 1`).length > 0;
}

/** For a group that a person has just merged, which takes back what was refused within it. */
export async function forgetRefusalsWithin(transaction: Transaction, id: string): Promise<void> {
  await transaction.$executeRaw`
    DELETE FROM "Refusal" WHERE (signature, "organizationId", "otherSignature") IN (
      SELECT signature, "organizationId", "otherSignature"
      FROM (${selectRefusals(sql`${id}::uuid`, sql`${id}::uuid`)}) inside)`;
}

/** The groups that hold a wording which a person kept apart from this one. */
export async function findRefusedGroups(
  transaction: Transaction,
  { organizationId, signature }: { organizationId: string; signature: string },
): Promise<string[]> {
  const refused = await transaction.$queryRaw<{ groupId: string }[]>`
    SELECT w."groupId" FROM "Refusal" r
    JOIN "Wording" w ON w.signature = r."otherSignature" AND w."organizationId" = r."organizationId"
    WHERE r.signature = ${signature} AND r."organizationId" = ${organizationId}::uuid`;
  return refused.map(({ groupId }) => groupId);
}
