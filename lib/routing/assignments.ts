import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import type { EscalationChange } from "../escalations/change";
import type { Page } from "../escalations/schema/escalation";
import { assignmentsQuery } from "../escalations/schema/queries";
import { readPage } from "../escalations/store/page";
import { type EscalationRow, WHOLE } from "../escalations/store/row";
import { maskNote } from "../evidence/mask-note";
import { Prisma } from "../generated/prisma/client";
import { Problem } from "../platform/errors";
import { longPoll } from "../platform/events/poll";
import { parseInput } from "../platform/input/parse";
import { shorten } from "../platform/text";
import { handToPeople, readRoutingContext } from "./route";

const LONGEST_NOTE = 4000;

/** What rules have routed to this agent and is still pending, oldest first. */
export function waitForAssignments(
  actor: Actor,
  query: unknown,
  signal?: AbortSignal,
): Promise<Page<EscalationRow>> {
  requireAgent(actor);
  // It can name any agent, the asker's specialist included.
  if (actor.fleet)
    throw new Problem("forbidden", "A fleet key never answers. Use this agent's own key.");
  const { wait, limit, cursor } = parseInput(assignmentsQuery, query);
  const conditions = [
    Prisma.sql`e."assigneeId" = ${actor.id}::uuid AND e.status = 'pending' AND e.test = ${actor.test}`,
  ];
  return longPoll({
    seconds: wait,
    signal,
    topic: `assignments:${actor.id}`,
    read: () =>
      readPage<EscalationRow>({ ...WHOLE, conditions, order: { direction: "ASC" }, limit, cursor }),
    isReady: ({ items }) => items.length > 0,
  });
}

/** The specialist cannot answer, so people get it, still pending. */
export async function handBack(
  agent: AgentActor,
  row: EscalationRow,
  note = "",
): Promise<EscalationChange> {
  const detail = { note: shorten(maskNote(note, row.sealed), LONGEST_NOTE) };
  return {
    event: "handed_back",
    detail,
    ...handToPeople(row, await readRoutingContext(agent.organization, row)),
  };
}
