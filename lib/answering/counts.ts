import type { MemberActor } from "../access/actor";
import { type ChannelHealth, channelHealth } from "../deliveries/manage";
import { conditionOf } from "../escalations/store/filters";
import { VIEW_QUERIES } from "../escalations/store/views";
import { visibleTo } from "../escalations/visibility";
import type { Assignment, View } from "../escalations/vocabulary";
import { type AgentState, heldAgents } from "../gate/status";
import { Prisma, type Role } from "../generated/prisma/client";
import { db } from "../platform/db";

export interface InboxCounts {
  /** Whose counts these are. It tells an open tab that the role has changed. */
  role: Role;
  agents: { name: string; pending: number }[];
  /** The agents that are suspended or stopped. */
  held: Record<string, AgentState>;
  inbox: number;
  assigned: Record<"me" | "my_teams" | "nobody", number>;
  /** For admins only. */
  channels: ChannelHealth | null;
  snoozed: number;
  not_picked_up: number;
  outcome_unknown: number;
  on_hold: number;
  /** False until the first escalation arrives. */
  everRaised: boolean;
}

/** The badges, from one statement and the lists' own conditions, so that they agree. */
export async function countEscalations(actor: MemberActor): Promise<InboxCounts> {
  const inView = (view: View): Prisma.Sql =>
    Prisma.sql`FROM "Escalation" e WHERE ${visibleTo(actor)} AND ${VIEW_QUERIES[view].condition}`;
  const assigned = (to: Assignment): Prisma.Sql =>
    Prisma.sql`count(*) FILTER (WHERE ${conditionOf({ assigned: to }, actor)})`;
  const [counts] = await db().$queryRaw<[InboxCounts]>`
    WITH pending AS (SELECT "agentId", count(*), ${assigned("me")} AS me,
      ${assigned("my_teams")} AS my_teams, ${assigned("nobody")} AS nobody ${inView("inbox")} GROUP BY "agentId")
    SELECT
      (SELECT coalesce(json_agg(
          json_build_object('name', a.name, 'pending', coalesce(p.count, 0)) ORDER BY a.name), '[]')
        FROM "Agent" a LEFT JOIN pending p ON p."agentId" = a.id
        WHERE a."organizationId" = ${actor.organization.id}::uuid) AS agents,
      (SELECT coalesce(sum(count), 0)::int FROM pending) AS inbox,
      (SELECT json_build_object('me', coalesce(sum(me), 0), 'my_teams', coalesce(sum(my_teams), 0),
        'nobody', coalesce(sum(nobody), 0)) FROM pending) AS assigned,
      (SELECT count(*)::int ${inView("snoozed")}) AS snoozed,
      (SELECT count(*)::int ${inView("not_picked_up")}) AS not_picked_up,
      (SELECT count(*)::int ${inView("outcome_unknown")}) AS outcome_unknown,
      (SELECT count(*)::int ${inView("on_hold")}) AS on_hold,
      EXISTS (SELECT FROM "Escalation" e WHERE ${visibleTo(actor)}) AS "everRaised"`;
  const [channels, held] = await Promise.all([
    channelHealth(actor),
    heldAgents(actor.organization.id),
  ]);
  return { ...counts, channels, held, role: actor.role };
}
