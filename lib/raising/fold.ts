import type { AgentActor } from "../access/actor";
import { announceChange } from "../escalations/announce";
import { findEscalation, isDue } from "../escalations/change";
import type { StoredRequest } from "../escalations/schema/request";
import { countOccurrence, raiseUrgency } from "../escalations/store/occurrences";
import type { EscalationRow } from "../escalations/store/row";
import { URGENCIES } from "../escalations/vocabulary";
import { db } from "../platform/db";
import { recordHistory } from "../platform/history";
import { parseStored } from "../platform/json/parse";
import { notifyOfHighUrgency } from "../routing/high-urgency";
import { routingOf } from "../routing/match";
import { chooseRoute } from "../routing/route";
import { computeDueAt } from "./draft";

type Pending = Pick<
  EscalationRow,
  "id" | "keyHash" | "urgency" | "createdAt" | "expiresAt" | "step" | "nextStepAt" | "restrictedTo"
>;

/** Counts the draft as another occurrence of the same pending alert, if there is one. */
export async function foldAlert(
  agent: AgentActor,
  draft: EscalationRow,
): Promise<EscalationRow | undefined> {
  const { keyHash, urgency } = draft;
  const escalationId = await db().$transaction(async (transaction) => {
    const [pending] = await transaction.$queryRaw<Pending[]>`
      SELECT id, "keyHash", urgency, "createdAt", "expiresAt", step, "nextStepAt", "restrictedTo"
      FROM "Escalation" WHERE "agentId" = ${agent.id}::uuid AND test = ${agent.test} AND "subjectHash" = ${draft.subjectHash}
        AND kind = 'alert' AND status = 'pending'
      FOR NO KEY UPDATE`;
    if (!pending) return undefined;
    const { id } = pending;
    if (isDue(pending) || (keyHash && keyHash === pending.keyHash)) return id;
    if (keyHash) {
      const { count } = await transaction.foldedKey.createMany({
        data: { agentId: agent.id, keyHash, escalationId: id },
        skipDuplicates: true,
      });
      if (count === 0) return id;
    }
    const isMoreUrgent = URGENCIES.indexOf(urgency) < URGENCIES.indexOf(pending.urgency);
    await countOccurrence(transaction, id);
    if (isMoreUrgent)
      await raiseUrgency(
        transaction,
        pending,
        urgency,
        computeDueAt(agent, urgency, pending.createdAt),
      );
    // A restricted occurrence is counted, but leaves no figures on an alert that others see.
    const { restrictedTo } = chooseRoute(routingOf(agent.organization), draft);
    const mayShow = !restrictedTo || restrictedTo === pending.restrictedTo;
    const details = mayShow ? parseStored<StoredRequest>(draft.request).alert?.details : undefined;
    await recordHistory(transaction, agent, "recurred", { escalationId: id, detail: { details } });
    return id;
  });
  if (!escalationId) return undefined;
  const row = await (urgency === "high" ? notifyOfHighUrgency : findEscalation)(
    agent,
    escalationId,
  );
  // Finding one that was past its deadline has expired it, which makes room for the draft.
  if (row.status === "expired") return undefined;
  announceChange(row);
  return row;
}
