import {
  freezeRule,
  type LadderScope,
  resumeLadder,
  scheduleMissingReminders,
} from "../escalations/store/follow-routing";
import type { Transaction } from "../platform/db";
import { restrictionOf } from "./match";
import type { LadderStep, Routing, RoutingRule } from "./schema";

function findRule({ rules }: Routing, id: string): RoutingRule | undefined {
  return rules.find((rule) => rule.id === id);
}

function ladderOf({ fallback }: Routing, rule?: RoutingRule): LadderStep[] {
  return rule?.ladder.length ? rule.ladder : fallback.ladder;
}

/** Brings pending escalations into line with a change of the routing. */
export async function applyRoutingToPending(
  transaction: Transaction,
  organizationId: string,
  before: Routing,
  after: Routing,
): Promise<void> {
  async function resumeWhereChanged(
    scope: LadderScope,
    ladder: LadderStep[],
    previous: LadderStep[],
  ): Promise<void> {
    const step = 1 + ladder.findIndex(({ id }, place) => id !== previous[place]?.id);
    if (step === 0) return;
    const minutesAfterDue = ladder
      .slice(0, step)
      .reduce((sum, { afterMinutes }) => sum + afterMinutes, 0);
    await resumeLadder(transaction, organizationId, scope, { step, minutesAfterDue });
  }

  // An escalation cannot follow a rule that is gone, or that no longer restricts to its team.
  for (const rule of before.rules) {
    const [team, next] = [restrictionOf(rule), findRule(after, rule.id)];
    if (next && (!team || restrictionOf(next) === team)) continue;
    await freezeRule(transaction, organizationId, rule, { team, isRemoved: !next });
  }
  for (const rule of after.rules) {
    const previous = ladderOf(before, findRule(before, rule.id));
    await resumeWhereChanged({ ruleId: rule.id }, ladderOf(after, rule), previous);
  }
  const outsideRules = after.rules.map(({ id }) => id);
  await resumeWhereChanged({ outsideRules }, after.fallback.ladder, before.fallback.ladder);
  await scheduleMissingReminders(transaction, organizationId);
}
