import { now } from "../clock";
import type { Transaction } from "../db";
import type { Agreement } from "../escalations/flags";
import { AGREEMENT_SUBJECT, TOOL_PREFIX } from "../escalations/store/row";
import { type Organization, Prisma } from "../generated/prisma/client";
import { firstIdAt } from "../ids";
import { isAlwaysReviewed } from "../policy/capabilities";
import { thresholdsOf, windowStart } from "../policy/thresholds";

const Z_95 = 1.959964;

type Judged = Omit<Agreement, "flag" | "days"> & { subject: string };

/** The least that the true rate can plausibly be, which stays low while there are few cases. */
function wilsonLowerBound(successes: number, total: number): number {
  const rate = successes / total;
  const spread = Z_95 * Math.sqrt((rate * (1 - rate) + Z_95 ** 2 / (4 * total)) / total);
  return (rate + Z_95 ** 2 / (2 * total) - spread) / (1 + Z_95 ** 2 / total);
}

function agreementOf(
  organization: Organization,
  { subject, ...judged }: Judged,
): Agreement | undefined {
  const { agreement, rubberStampSeconds, windowDays: days } = thresholdsOf(organization);
  if (wilsonLowerBound(judged.accepted, judged.judged) < agreement) return undefined;
  if (judged.medianReviewMs !== null && judged.medianReviewMs < rubberStampSeconds * 1000) {
    return { flag: "rubber_stamping", days, ...judged };
  }
  const isExempt =
    subject.startsWith(TOOL_PREFIX) &&
    isAlwaysReviewed(organization, subject.slice(TOOL_PREFIX.length));
  return isExempt ? undefined : { flag: "should_have_acted", days, ...judged };
}

async function tallyAgreement(
  transaction: Transaction,
  organization: Organization,
  scope: Prisma.Sql,
  subjects?: string[],
): Promise<void> {
  const organizationId = organization.id;
  const judged = await transaction.$queryRaw<Judged[]>`
    SELECT ${Prisma.raw(AGREEMENT_SUBJECT)} AS subject, count(*)::int AS judged,
      (count(*) FILTER (WHERE NOT overridden))::int AS accepted,
      percentile_cont(0.5) WITHIN GROUP (ORDER BY "reviewMs") AS "medianReviewMs"
    FROM "Escalation" e
    WHERE "organizationId" = ${organizationId}::uuid AND NOT test AND overridden IS NOT NULL AND bulk IS NULL
      AND "closedAt" >= ${windowStart(organization, now())} AND ${scope}
    GROUP BY 1 HAVING count(*) > 1`;
  const data = judged.flatMap((one) => {
    const agreement = one.subject && agreementOf(organization, one);
    return agreement ? [{ organizationId, subject: one.subject, agreement: { ...agreement } }] : [];
  });
  await transaction.trust.deleteMany({
    where: { organizationId, subject: subjects && { in: subjects } },
  });
  await transaction.trust.createMany({ data });
}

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
  await tallyAgreement(
    transaction,
    organization,
    Prisma.sql`kind <> 'approval' AND "groupId" = ANY(${ids}::uuid[])`,
    ids,
  );
}

export async function tallyTools(
  transaction: Transaction,
  organization: Organization,
  tools: string[],
): Promise<void> {
  if (tools.length === 0) return;
  const subjects = tools.map((tool) => TOOL_PREFIX + tool);
  await tallyAgreement(
    transaction,
    organization,
    Prisma.sql`kind = 'approval' AND tool = ANY(${tools}::text[])`,
    subjects,
  );
}

export async function tallyEverything(
  transaction: Transaction,
  organization: Organization,
): Promise<void> {
  await tallyRepeats(transaction, organization);
  await tallyAgreement(transaction, organization, Prisma.sql`TRUE`);
}
