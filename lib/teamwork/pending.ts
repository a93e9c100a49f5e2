import { type Actor, type MemberActor, requireRole } from "../access/actor";
import { changeEscalation, type EscalationChange } from "../escalations/change";
import { alreadyClosedProblem } from "../escalations/pick-up";
import type { EscalationRow } from "../escalations/store/row";
import { now, secondsFromNow } from "../platform/clock";
import { invalid } from "../platform/errors";
import { formatDuration } from "../platform/text";

/** An operator's change to who works on an escalation, or when. None of these resets its age. */
export function changePending(
  actor: Actor,
  id: string,
  decide: (
    row: EscalationRow,
    member: MemberActor,
  ) => EscalationChange | undefined | Promise<EscalationChange | undefined>,
): Promise<EscalationRow> {
  return changeEscalation(actor, id, (row) => {
    requireRole(actor, "operator");
    if (row.status !== "pending") throw alreadyClosedProblem(actor, row);
    return decide(row, actor);
  });
}

export function requireSoon(until: Date, mostSeconds: number): void {
  if (until > now() && until <= secondsFromNow(mostSeconds)) return;
  const most = formatDuration(mostSeconds * 1000);
  throw invalid(
    "until",
    `Expected a time within the next ${most}, but got ${until.toISOString()}.`,
  );
}
