import type { MemberActor } from "../access/actor";
import { Prisma } from "../generated/prisma/client";
import { db } from "../platform/db";
import { parseStored } from "../platform/json/parse";
import type { StoredReply } from "./schema/escalation";
import { ESCALATIONS, type EscalationRow } from "./store/row";
import { visibleTo } from "./visibility";

type Found = Pick<
  EscalationRow,
  "id" | "agentName" | "status" | "verdict" | "decidedByName" | "createdAt" | "closedAt"
> &
  Pick<EscalationRow, "redeemedAt" | "resultStatus"> & {
    /** How this escalation bears on the one under review. */
    relation: "approved" | "rejected" | "changed" | "pending" | "replaced";
    /** How many bear on it in that way. This is the latest. */
    count: number;
  };

export type RelatedEscalations = Found & { note: string | null };

const COLUMNS = Prisma.raw(`e.id, a.name AS "agentName", e.status, e.verdict, e."decidedByName",
  e."createdAt", e."closedAt", e."redeemedAt", e."resultStatus", e.reply`);
const FROM = Prisma.raw(ESCALATIONS);

/** The same call from any agent, with or without a key, also where an edit arrived at it. */
function sameCalls(
  { id, organizationId, subjectHash, test }: EscalationRow,
  visible: Prisma.Sql,
): Prisma.Sql {
  return Prisma.sql`
    SELECT DISTINCT ON (relation) *, (count(*) OVER (PARTITION BY relation))::int AS count FROM (
      SELECT ${COLUMNS}, CASE
        WHEN e.verdict = 'approve' OR e."editHash" = ${subjectHash} THEN 'approved'
        WHEN e.verdict = 'edit' THEN 'changed'
        WHEN e.verdict = 'reject' THEN 'rejected'
        WHEN e.status = 'pending' THEN 'pending'
      END AS relation
      FROM ${FROM}
      WHERE e."organizationId" = ${organizationId}::uuid AND e.test = ${test}
        AND e.kind = 'approval' AND e.id <> ${id}::uuid AND ${visible}
        AND ((e."subjectHash" = ${subjectHash} AND e.tool IS NOT NULL) OR e."editHash" = ${subjectHash})
    ) same
    WHERE relation IS NOT NULL ORDER BY relation, id DESC`;
}

function predecessor(id: string, visible: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`SELECT ${COLUMNS}, 'replaced' AS relation, 1 AS count
    FROM ${FROM} WHERE e.id = ${id}::uuid AND ${visible}`;
}

/** What a reviewer should know about other escalations before deciding this one. */
export async function findRelated(
  row: EscalationRow,
  reviewer?: MemberActor,
): Promise<RelatedEscalations[]> {
  const visible = reviewer ? visibleTo(reviewer) : Prisma.sql`TRUE`;
  const queries = [
    ...(row.supersedesId ? [predecessor(row.supersedesId, visible)] : []),
    ...(row.kind === "approval" ? [sameCalls(row, visible)] : []),
  ];
  const found = await Promise.all(
    queries.map((query) => db().$queryRaw<(Found & Pick<EscalationRow, "reply">)[]>(query)),
  );
  return found
    .flat()
    .filter(
      ({ id, relation, count }) => relation === "replaced" || id !== row.supersedesId || count > 1,
    )
    .map(({ reply, ...related }) => ({
      ...related,
      note: (reply && parseStored<Partial<StoredReply>>(reply).note) || null,
    }));
}
