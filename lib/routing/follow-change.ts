import { Prisma } from "../generated/prisma/client";
import type { Transaction } from "../platform/db";
import { restrictionOf } from "./match";
import type { Routing, RoutingRule, Step } from "./schema";

const { sql } = Prisma;

/** Leaves a copy of the rule with those that can no longer follow it. */
function freezeRule(waiting: Prisma.Sql, rule: RoutingRule, next?: RoutingRule): Prisma.Sql[] {
  const team = restrictionOf(rule);
  if (next && (!team || restrictionOf(next) === team)) return [];
  return [
    sql`UPDATE "Escalation" SET "frozenRule" = ${JSON.stringify(rule)}, version = version + 1
      WHERE ${waiting} AND "routeId" = ${rule.id}::uuid
        AND ("restrictedTo" = ${team}::uuid OR ("restrictedTo" IS NULL AND ${!next}))`,
  ];
}

/** Those that had come to the end of their ladder, or past where it now differs, go on from there. */
function resumeLadder(waiting: Prisma.Sql, ladder: Step[], before: Step[]): Prisma.Sql[] {
  const place = ladder.findIndex(({ id }, at) => id !== before[at]?.id);
  if (place === -1) return [];
  const minutes = ladder.slice(0, place + 1).reduce((sum, step) => sum + step.afterMinutes, 0);
  return [
    sql`UPDATE "Escalation" SET step = ${place + 1}, version = version + 1,
        "nextStepAt" = "dueAt" + ${minutes}::float8 * interval '1 minute'
      WHERE ${waiting} AND NOT test AND (step > ${place + 1} OR (step = ${place + 1} AND "nextStepAt" IS NULL))`,
  ];
}

function ladderOf({ fallback }: Routing, rule?: RoutingRule): Step[] {
  return rule?.ladder.length ? rule.ladder : fallback.ladder;
}

/** Brings what already waits into line with a change of the routing. */
export async function followChange(
  transaction: Transaction,
  organizationId: string,
  before: Routing,
  after: Routing,
): Promise<void> {
  const waiting = sql`"organizationId" = ${organizationId}::uuid AND status = 'pending'`;
  const findIn = ({ rules }: Routing, id: string) => rules.find((rule) => rule.id === id);
  const ruleIds = after.rules.map(({ id }) => id);
  const withoutRule = sql`${waiting} AND ("routeId" = ANY(${ruleIds}::uuid[])) IS NOT TRUE`;
  const statements = [
    ...before.rules.flatMap((rule) => freezeRule(waiting, rule, findIn(after, rule.id))),
    ...after.rules.flatMap((rule) =>
      resumeLadder(
        sql`${waiting} AND "routeId" = ${rule.id}::uuid AND "frozenRule" IS NULL`,
        ladderOf(after, rule),
        ladderOf(before, findIn(before, rule.id)),
      ),
    ),
    ...resumeLadder(
      sql`${withoutRule} AND "frozenRule" IS NULL`,
      after.fallback.ladder,
      before.fallback.ladder,
    ),
    // They may have had no ladder to climb until now.
    sql`UPDATE "Escalation" SET "nextStepAt" = "dueAt", version = version + 1
      WHERE ${waiting} AND NOT test AND "nextStepAt" IS NULL AND step = 0`,
  ];
  for (const statement of statements) await transaction.$executeRaw(statement);
}
