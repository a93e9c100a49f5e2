import { type MemberActor, requireRole } from "../access/actor";
import { whereOf } from "../escalations/store/filters";
import { ESCALATIONS } from "../escalations/store/row";
import { Prisma } from "../generated/prisma/client";
import { daysAgo } from "../platform/clock";
import { db } from "../platform/db";
import { readDirectory } from "../settings/directory";
import { readRule } from "./manage";
import { firstMatch, matchesRoute, type Routable, routingOf, suitsAnAgent } from "./match";

const DAYS = 30;
const MOST_EXAMINED = 10_000;
const MOST_LISTED = 8;

export interface RouteReplay {
  days: number;
  examined: number;
  routed: number;
  /** Of those, how many its specialist would have been asked first. */
  toSpecialist: number;
  /** What it matches, but an earlier rule takes. */
  takenEarlier: number;
  examples: { id: string; title: string; agentName: string }[];
}

/** What a draft rule would have routed, from its place in the order. Saves nothing. */
export async function replayRoutingRule(actor: MemberActor, input: unknown): Promise<RouteReplay> {
  requireRole(actor, "manager");
  const routing = routingOf(actor.organization);
  const draft = readRule(await readDirectory(actor.organization.id), routing, input);
  const { rules } = routing;
  const place = rules.findIndex(({ id }) => id === draft.id);
  const earlier = place === -1 ? rules : rules.slice(0, place);
  const rows = await db().$queryRaw<(Routable & { id: string; title: string; agentId: string })[]>`
    SELECT e.id, e.title, e.kind, e.gap, e.urgency, e.tool, e.labels, e."agentId", a.name AS "agentName"
    FROM ${Prisma.raw(ESCALATIONS)}
    WHERE ${whereOf(actor, { from: daysAgo(DAYS), test: false })}
    ORDER BY e.id DESC LIMIT ${MOST_EXAMINED}`;
  const matching = rows.filter((row) => matchesRoute(draft.match, row));
  const routed = matching.filter((row) => !firstMatch(earlier, row));
  return {
    days: DAYS,
    examined: rows.length,
    routed: routed.length,
    toSpecialist: routed.filter(
      (row) => draft.specialist && draft.specialist.id !== row.agentId && suitsAnAgent(row),
    ).length,
    takenEarlier: matching.length - routed.length,
    examples: routed
      .slice(0, MOST_LISTED)
      .map(({ id, title, agentName }) => ({ id, title, agentName })),
  };
}
