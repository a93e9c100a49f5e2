import { Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";

// These statements make pending escalations follow a change of routing or channels.

const { sql } = Prisma;

function pendingIn(organizationId: string): Prisma.Sql {
  return sql`"organizationId" = ${organizationId}::uuid AND status = 'pending'`;
}

/**
 * Leaves a copy of a rule with the escalations that it restricted to `team`. If the rule was
 * removed, those that it routed without a restriction get a copy too.
 */
export async function freezeRule(
  transaction: Transaction,
  organizationId: string,
  rule: { id: string },
  { team, isRemoved }: { team: string | null; isRemoved: boolean },
): Promise<void> {
  await transaction.$executeRaw`
    UPDATE "Escalation" SET "frozenRule" = ${JSON.stringify(rule)}, version = version + 1
    WHERE ${pendingIn(organizationId)} AND "routeId" = ${rule.id}::uuid
      AND ("restrictedTo" = ${team}::uuid OR ("restrictedTo" IS NULL AND ${isRemoved}))`;
}

/** The escalations that one rule routed, or those that none of these rules did. */
export type LadderScope = { ruleId: string } | { outsideRules: string[] };

/** Escalations that had passed `step`, or whose ladder had ended before it, go on from that step. */
export async function resumeLadder(
  transaction: Transaction,
  organizationId: string,
  scope: LadderScope,
  { step, minutesAfterDue }: { step: number; minutesAfterDue: number },
): Promise<void> {
  const inScope =
    "ruleId" in scope
      ? sql`"routeId" = ${scope.ruleId}::uuid`
      : sql`("routeId" = ANY(${scope.outsideRules}::uuid[])) IS NOT TRUE`;
  await transaction.$executeRaw`
    UPDATE "Escalation" SET step = ${step}, version = version + 1,
      "nextStepAt" = "dueAt" + ${minutesAfterDue}::float8 * interval '1 minute'
    WHERE ${pendingIn(organizationId)} AND ${inScope} AND "frozenRule" IS NULL AND NOT test
      AND (step > ${step} OR (step = ${step} AND "nextStepAt" IS NULL))`;
}

/**
 * An escalation that was raised with no channel and no ladder has no reminder. This gives it one
 * at its target. If it is already overdue, the reminder goes out at once.
 */
export async function scheduleMissingReminders(
  transaction: Transaction,
  organizationId: string,
): Promise<void> {
  await transaction.$executeRaw`
    UPDATE "Escalation" SET "nextStepAt" = "dueAt", version = version + 1
    WHERE ${pendingIn(organizationId)} AND NOT test AND "nextStepAt" IS NULL AND step = 0`;
}
