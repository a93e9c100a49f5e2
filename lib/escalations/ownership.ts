import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import { Problem } from "../platform/errors";
import type { EscalationRow } from "./store/row";

/** For what only the agent that raised it may do, and not one that it was routed to. */
export function requireRaiser(actor: Actor, row: EscalationRow): asserts actor is AgentActor {
  requireAgent(actor);
  if (actor.id !== row.agentId)
    throw new Problem("forbidden", "Only the agent that raised this can do that.");
}

/** For withdrawing and superseding. */
export function requireOwnAsk(actor: Actor, row: EscalationRow): asserts actor is AgentActor {
  requireRaiser(actor, row);
  if (row.origin)
    throw new Problem("forbidden", "A check raised this alert. Only a person closes it.");
}
