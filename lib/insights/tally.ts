import { type Organization, Prisma } from "../generated/prisma/client";
import { now } from "../platform/clock";
import type { Transaction } from "../platform/db";
import { firstIdAt } from "../platform/ids";
import { thresholdsOf, windowStart } from "../settings/thresholds";
import { tallyAgreement } from "./agreement/tally-agreement";

async function tallyRepeats(
  transaction: Transaction,
  organization: Organization,
  ids?: string[],
): Promise<void> {
  const { repeatCount, windowDays } = thresholdsOf(organization);
  const among = (column: string): Prisma.Sql =>
    ids ? Prisma.sql`${Prisma.raw(column)} = ANY(${ids}::uuid[])` : Prisma.sql`TRUE`;
  await transaction.$executeRaw`
    WITH often AS (
      SELECT "groupId" AS id, jsonb_build_object('count', count(*), 'days', ${windowDays}::int) AS repeats
      FROM "Escalation"
      WHERE "organizationId" = ${organization.id}::uuid AND ${among(`"groupId"`)} AND kind <> 'record'
        AND "groupId" IS NOT NULL AND id >= ${firstIdAt(windowStart(organization, now()))}::uuid
      GROUP BY 1 HAVING count(*) >= ${repeatCount}
    ), lapsed AS (
      UPDATE "Group" SET repeats = NULL
      WHERE "organizationId" = ${organization.id}::uuid AND repeats IS NOT NULL AND ${among("id")}
        AND id NOT IN (SELECT id FROM often)
    )
    UPDATE "Group" g SET repeats = often.repeats FROM often
    WHERE g.id = often.id AND g.repeats IS DISTINCT FROM often.repeats`;
}

// These run under the grouping lock.

export async function tallyGroups(
  transaction: Transaction,
  organization: Organization,
  ids: string[],
): Promise<void> {
  if (ids.length === 0) return;
  await tallyRepeats(transaction, organization, ids);
  await tallyAgreement(transaction, organization, { groups: ids });
}

export async function tallyTools(
  transaction: Transaction,
  organization: Organization,
  tools: string[],
): Promise<void> {
  if (tools.length > 0) await tallyAgreement(transaction, organization, { tools });
}

export async function tallyEverything(
  transaction: Transaction,
  organization: Organization,
): Promise<void> {
  await tallyRepeats(transaction, organization);
  await tallyAgreement(transaction, organization);
}
