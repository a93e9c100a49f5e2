import { type Actor, requireAgent } from "../access/actor";
import { Prisma } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { longPoll } from "../platform/events/poll";
import { parseInput } from "../platform/input/parse";
import { changeEscalation } from "./change";
import { runHash } from "./hashes";
import { requireRaiser } from "./ownership";
import { problemWithEscalation } from "./pick-up";
import type { Page } from "./schema/escalation";
import { outcomesQuery } from "./schema/queries";
import { readPage } from "./store/page";
import { type EscalationRow, WHOLE } from "./store/row";
import { AWAITS_ACKNOWLEDGEMENT, NOT_ON_HOLD } from "./store/views";
import { raisedBy } from "./visibility";
import { isOnHold } from "./vocabulary";

/** What was decided or expired and is not yet acknowledged, oldest first. */
export function waitForOutcomes(
  actor: Actor,
  query: unknown,
  signal?: AbortSignal,
): Promise<Page<EscalationRow>> {
  requireAgent(actor);
  const { wait, run, limit, cursor } = parseInput(outcomesQuery, query);
  const conditions = [raisedBy(actor), AWAITS_ACKNOWLEDGEMENT, NOT_ON_HOLD];
  if (run !== undefined) conditions.push(Prisma.sql`e."runHash" = ${runHash(run)}`);
  const order = { by: "closedAt", direction: "ASC" } as const;
  return longPoll({
    seconds: wait,
    signal,
    topic: `outcomes:${actor.id}`,
    read: () => readPage<EscalationRow>({ ...WHOLE, conditions, order, limit, cursor }),
    isReady: ({ items }) => items.length > 0,
  });
}

export function acknowledgeOutcome(actor: Actor, id: string): Promise<EscalationRow> {
  return changeEscalation(actor, id, (row) => {
    requireRaiser(actor, row);
    if (row.status === "pending" || isOnHold(row)) {
      const message = "There is no outcome to acknowledge yet. Wait for one, or withdraw it.";
      throw problemWithEscalation(actor, row, "still_pending", message);
    }
    if (row.acknowledgedAt) return undefined;
    return { event: "acknowledged", set: { acknowledgedAt: now() } };
  });
}
