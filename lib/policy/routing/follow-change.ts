import type { Transaction } from "../../db";
import { Prisma } from "../../generated/prisma/client";
import { isSameValue } from "../../input/rebase";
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

/** Those that had come to the end of their ladder go on, if it now has further steps. */
function resumeLadder(waiting: Prisma.Sql, ladder: Step[], before: Step[] = []): Prisma.Sql[] {
  if (isSameValue(ladder, before)) return [];
  let minutes = 0;
  return ladder.map(({ afterMinutes }, place) => {
    minutes += afterMinutes;
    return sql`UPDATE "Escalation"
      SET "nextStepAt" = "dueAt" + ${minutes}::float8 * interval '1 minute', version = version + 1
      WHERE ${waiting} AND NOT test AND "nextStepAt" IS NULL AND step = ${place + 1}`;
  });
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
  const withLadders = after.rules.filter(({ ladder }) => ladder.length > 0);
  const onDefault = sql`${waiting} AND ("routeId" = ANY(${withLadders.map(({ id }) => id)}::uuid[])) IS NOT TRUE`;
  const statements = [
    ...before.rules.flatMap((rule) => freezeRule(waiting, rule, findIn(after, rule.id))),
    ...withLadders.flatMap(({ id, ladder }) =>
      resumeLadder(sql`${waiting} AND "routeId" = ${id}::uuid`, ladder, findIn(before, id)?.ladder),
    ),
    ...resumeLadder(onDefault, after.fallback.ladder, before.fallback.ladder),
    // They may have had no ladder to climb until now.
    sql`UPDATE "Escalation" SET "nextStepAt" = "dueAt", version = version + 1
      WHERE ${waiting} AND NOT test AND "nextStepAt" IS NULL AND step = 0`,
  ];
  for (const statement of statements) await transaction.$executeRaw(statement);
}
