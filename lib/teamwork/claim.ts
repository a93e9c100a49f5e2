import type { Actor } from "../access/actor";
import { problemWithEscalation } from "../escalations/pick-up";
import type { EscalationRow, EscalationState } from "../escalations/store/row";
import { secondsFromNow } from "../platform/clock";
import { parseInput } from "../platform/input/parse";
import type { Assignee } from "../routing/match";
import { assignedTo } from "../routing/route";
import { fromSpecialist } from "./assign";
import { changePending, requireSoon } from "./pending";
import { claimSchema } from "./schema";

const USUAL_SECONDS = 30 * 60;
const LONGEST_SECONDS = 24 * 3600;

/** Back with whoever had it before it was claimed. */
export function stateBeforeClaim({
  claimedUntil,
  claimedFrom,
}: EscalationRow): Partial<EscalationState> {
  if (!claimedUntil) return {};
  return assignedTo(claimedFrom ? (JSON.parse(claimedFrom) as Assignee) : undefined);
}

/** Assigns it to the claimer for a while. Others can still answer it, or reassign it. */
export function claimEscalation(actor: Actor, id: string, body: unknown): Promise<EscalationRow> {
  return changePending(actor, id, async (row, member) => {
    const { until = secondsFromNow(USUAL_SECONDS) } = parseInput(claimSchema, body);
    requireSoon(until, LONGEST_SECONDS);
    if (row.claimedUntil && row.assigneeId !== member.id) {
      throw problemWithEscalation(
        member,
        row,
        "already_claimed",
        `${row.assigneeName} has claimed this.`,
      );
    }
    const { set, outbox } = await fromSpecialist(member, row);
    const before = { ...row, ...stateBeforeClaim(row), ...set };
    const { assigneeType: type, assigneeId, assigneeName: name } = before;
    const claimedFrom = type && JSON.stringify({ type, id: assigneeId, name });
    const mine = assignedTo({ type: "user", id: member.id, name: member.name });
    return { event: "claimed", set: { ...set, ...mine, claimedUntil: until, claimedFrom }, outbox };
  });
}

export function releaseEscalation(actor: Actor, id: string): Promise<EscalationRow> {
  return changePending(actor, id, (row) =>
    row.claimedUntil ? { event: "released", set: stateBeforeClaim(row) } : undefined,
  );
}
