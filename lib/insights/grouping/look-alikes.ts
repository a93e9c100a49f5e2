import { z } from "zod";
import type { MemberActor } from "../../access/actor";
import { hasRole } from "../../access/roles";
import { Prisma } from "../../generated/prisma/client";
import { now } from "../../platform/clock";
import { db } from "../../platform/db";
import { firstIdAt } from "../../platform/ids";
import { parseInput } from "../../platform/input/parse";
import { thresholdsOf, windowStart } from "../../settings/thresholds";
import { findGroup } from "./find-group";
import { selectRefusals } from "./refusals";
import type { OfferSide } from "./regroup";

const { sql, raw } = Prisma;

const MOST_LISTED = 5;
const MOST_CONSIDERED = 200;

export interface OfferedWording extends OfferSide {
  /** An escalation that is worded this way. */
  escalationId: string;
  title: string;
  /** Its question, where that is not the title. */
  question: string | null;
  options: string;
  /** How many escalations its group holds. */
  count: number;
}

export interface LookAlikeOffer {
  sides: [OfferedWording, OfferedWording];
  /** Whether the two differ in more than their text: in options, headers or a call. */
  differInDetails: boolean;
}

function describeSide(alias: "newer" | "older"): Prisma.Sql {
  return sql`(
    SELECT json_build_object(
      'group', w."groupId", 'signature', w.signature, 'escalationId', e.id, 'title', e.title,
      'question', nullif(w.example, e.title), 'options', w.options,
      'count', (SELECT count(*) FROM "Escalation" WHERE "groupId" = w."groupId"))
    FROM "Wording" w JOIN "Escalation" e ON e.id = w."exampleId"
    WHERE w.signature = listed.${raw(alias)} AND w."organizationId" = listed."organizationId")`;
}

/** The open offers of one group, or else of wordings first asked within the window. Most similar first. */
export async function listLookAlikes(
  actor: MemberActor,
  query: unknown = {},
): Promise<LookAlikeOffer[]> {
  const { group } = parseInput(z.object({ group: z.string().optional() }), query);
  const { organization } = actor;
  const id = group && (await findGroup(db(), actor, group)).id;
  const inGroup = sql`ANY(ARRAY(SELECT signature FROM "Wording" WHERE "groupId" = ${id ?? null}::uuid))`;
  const scope = id
    ? sql`(l.signature = ${inGroup} OR l."otherSignature" = ${inGroup})`
    : sql`a."exampleId" >= ${firstIdAt(windowStart(organization, now()))}::uuid`;
  // Only wordings with the same restriction are ever compared.
  const visible = hasRole(actor.role, "manager")
    ? sql`TRUE`
    : sql`(a."restrictedTo" IS NULL OR a."restrictedTo" = ANY(${actor.teamIds}::uuid[]))`;
  return db().$queryRaw<LookAlikeOffer[]>`
    WITH open AS (
      SELECT l."organizationId", a.signature AS newer, b.signature AS older, l.similarity,
        least(a."groupId", b."groupId") AS low, greatest(a."groupId", b."groupId") AS high,
        a.details <> b.details AS "differInDetails"
      FROM "LookAlike" l
      JOIN "Wording" a ON a.signature = l.signature AND a."organizationId" = l."organizationId"
      JOIN "Wording" b ON b.signature = l."otherSignature" AND b."organizationId" = l."organizationId"
      WHERE a."organizationId" = ${organization.id}::uuid AND ${scope} AND ${visible}
        AND a."groupId" <> b."groupId" AND a.family IS NOT NULL AND b.family IS NOT NULL
        AND l.similarity >= ${thresholdsOf(organization).similarity}
        AND EXISTS (SELECT FROM "Escalation" WHERE "groupId" = a."groupId")
        AND EXISTS (SELECT FROM "Escalation" WHERE "groupId" = b."groupId")
        AND NOT EXISTS (${selectRefusals(sql`a."groupId"`, sql`b."groupId"`)})
      ORDER BY a."exampleId" DESC LIMIT ${MOST_CONSIDERED}
    ), listed AS (
      SELECT * FROM (SELECT DISTINCT ON (low, high) * FROM open ORDER BY low, high, similarity DESC) best
      ORDER BY similarity DESC, low, high LIMIT ${MOST_LISTED}
    )
    SELECT json_build_array(${describeSide("newer")}, ${describeSide("older")}) AS sides, "differInDetails"
    FROM listed ORDER BY similarity DESC, low, high`;
}
