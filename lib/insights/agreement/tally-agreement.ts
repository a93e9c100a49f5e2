import { v5 as nameToId } from "uuid";
import type { Agreement } from "../../escalations/flags";
import { repairRestrictedTools } from "../../escalations/restricted-tools";
import { conditionOf } from "../../escalations/store/filters";
import { type Organization, Prisma } from "../../generated/prisma/client";
import { now } from "../../platform/clock";
import type { Transaction } from "../../platform/db";
import { keyedHash } from "../../platform/keyring";
import { thresholdsOf, windowStart } from "../../settings/thresholds";
import { type AgreedKind, findKindsOfCall, findKindsOfQuestion } from "./find-kinds";
import { IS_SMALL, type PastCase, readLatestCases } from "./past-cases";
import { countNeeded } from "./reliability";

const { sql } = Prisma;

/** Of the decided escalations on one subject, and again of the others. */
const MOST_CASES = 500;

/** One agent's calls of a tool, or its askings in a group. */
interface Subject {
  agentId: string;
  tool: string | null;
  groupId: string | null;
}

/** Without it, every tool and group. */
export type TallyScope = { tools: string[] } | { groups: string[] } | undefined;

function conditionOfScope(scope: TallyScope): Prisma.Sql {
  const [isCall, isQuestion] = [sql`e.kind = 'approval'`, sql`e.kind IN ('question', 'blocker')`];
  if (!scope) return sql`(${isCall} OR (${isQuestion} AND e."groupId" IS NOT NULL))`;
  return "tools" in scope
    ? sql`${isCall} AND e.tool = ANY(${scope.tools}::text[])`
    : sql`${isQuestion} AND e."groupId" = ANY(${scope.groups}::uuid[])`;
}

function findMedian(values: number[]): number | null {
  const sorted = values.toSorted((left, right) => left - right);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

function describeAgreement(organization: Organization, kind: AgreedKind): Agreement {
  const { rubberStampSeconds, windowDays: days } = thresholdsOf(organization);
  const medianReviewMs = findMedian(kind.judged.flatMap(({ reviewMs }) => reviewMs ?? []));
  const isHasty = medianReviewMs !== null && medianReviewMs < rubberStampSeconds * 1000;
  const flag = isHasty ? "rubber_stamping" : "should_have_acted";
  return { flag, accepted: kind.accepted, judged: kind.judged.length, days, medianReviewMs };
}

async function readSubject(
  transaction: Transaction,
  inWindow: Prisma.Sql,
  { agentId, tool, groupId }: Subject,
): Promise<PastCase[]> {
  const own = sql`${inWindow} AND e."agentId" = ${agentId}::uuid AND ${IS_SMALL}
    AND ${conditionOfScope(tool === null ? { groups: [groupId ?? ""] } : { tools: [tool] })}`;
  const read = (part: Prisma.Sql) =>
    readLatestCases(transaction, sql`${own} AND ${part}`, MOST_CASES);
  return [
    ...(await read(conditionOf({ only: "human_decisions" }))),
    ...(await read(sql`e.status = 'pending'`)),
  ];
}

async function storeKind(
  transaction: Transaction,
  organization: Organization,
  subject: Subject,
  kind: AgreedKind,
): Promise<string> {
  // Keyed, since the id is shown and the key holds arguments.
  const id = nameToId(keyedHash(JSON.stringify([subject, kind.key])), organization.id);
  const figures = { ...describeAgreement(organization, kind) };
  const create = { id, organizationId: organization.id, ...subject, figures };
  await transaction.agreement.upsert({ where: { id }, create, update: { figures } });
  const members = kind.members.map((one) => one.id);
  await transaction.$executeRaw`
    WITH left_out AS (
      DELETE FROM "AgreedEscalation" WHERE "agreementId" = ${id}::uuid
        AND "escalationId" NOT IN (SELECT unnest(${members}::uuid[]))
    )
    INSERT INTO "AgreedEscalation" AS c SELECT unnest(${members}::uuid[]), ${id}::uuid
    ON CONFLICT ("escalationId") DO UPDATE SET "agreementId" = ${id}::uuid
    WHERE c."agreementId" <> ${id}::uuid`;
  return id;
}

/** Works out afresh on what people reliably agree with each agent, and which escalations that covers. */
export async function tallyAgreement(
  transaction: Transaction,
  organization: Organization,
  scope?: TallyScope,
): Promise<void> {
  const threshold = thresholdsOf(organization).agreement;
  const from = windowStart(organization, now());
  const live = sql`e."organizationId" = ${organization.id}::uuid AND NOT e.test`;
  const subjects = await transaction.$queryRaw<Subject[]>`
    SELECT e."agentId", CASE WHEN e.kind = 'approval' THEN e.tool END AS tool,
      CASE WHEN e.kind <> 'approval' THEN e."groupId" END AS "groupId"
    FROM "Escalation" e
    WHERE ${live} AND e."closedAt" >= ${from} AND NOT e.overridden AND e.bulk IS NULL
      AND ${conditionOfScope(scope)}
    GROUP BY 1, 2, 3 HAVING count(*) >= ${countNeeded(threshold)}`;
  const inWindow = sql`${live} AND (e.status = 'pending' OR e."closedAt" >= ${from})`;
  const kept: string[] = [];
  for (const subject of subjects) {
    const cases = await readSubject(transaction, inWindow, subject);
    const findKinds = subject.tool === null ? findKindsOfQuestion : findKindsOfCall;
    for (const kind of await findKinds(cases, threshold)) {
      kept.push(await storeKind(transaction, organization, subject, kind));
    }
  }
  // An approval that joins a kind may have closed before its tool was restricted, or released.
  const callers = subjects.flatMap(({ agentId, tool }) => (tool === null ? [] : agentId));
  const where = { organizationId: organization.id, id: scope && { in: callers } };
  for (const agent of kept.length > 0 || !scope
    ? await transaction.agent.findMany({ where })
    : []) {
    await repairRestrictedTools(transaction, organization, agent);
  }
  const inScope =
    scope && ("tools" in scope ? { tool: { in: scope.tools } } : { groupId: { in: scope.groups } });
  await transaction.agreement.deleteMany({
    where: { organizationId: organization.id, id: { notIn: kept }, ...inScope },
  });
}
