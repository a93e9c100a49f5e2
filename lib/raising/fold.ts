import type { AgentActor } from "../access/actor";
import { announce } from "../escalations/announce";
import { findEscalation, isDue } from "../escalations/change";
import type { StoredRequest } from "../escalations/schema/request";
import { countOccurrence, raiseUrgency } from "../escalations/store/occurrences";
import type { Row } from "../escalations/store/row";
import { URGENCIES } from "../escalations/vocabulary";
import { db } from "../platform/db";
import { record } from "../platform/history";
import { parseStored } from "../platform/json/parse";
import { tellOfUrgency } from "../routing/grown-urgent";
import { routingOf } from "../routing/match";
import { chooseRoute } from "../routing/route";
import { dueAt } from "./draft";

type Pending = Pick<
  Row,
  "id" | "keyHash" | "urgency" | "createdAt" | "expiresAt" | "step" | "nextStepAt" | "restrictedTo"
>;

/** Counts the draft as another occurrence of the same pending alert, if there is one. */
export async function foldAlert(agent: AgentActor, draft: Row): Promise<Row | undefined> {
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
      await raiseUrgency(transaction, pending, urgency, dueAt(agent, urgency, pending.createdAt));
    // A restricted occurrence is counted, but leaves no figures on an alert that others see.
    const { restrictedTo } = chooseRoute(routingOf(agent.organization), draft);
    const mayShow = !restrictedTo || restrictedTo === pending.restrictedTo;
    const details = mayShow ? parseStored<StoredRequest>(draft.request).alert?.details : undefined;
    await record(transaction, agent, "recurred", { escalationId: id, detail: { details } });
    return id;
  });
  if (!escalationId) return undefined;
  const row = await (urgency === "high" ? tellOfUrgency : findEscalation)(agent, escalationId);
  // Finding one that was past its deadline has expired it, which makes room for the draft.
  if (row.status === "expired") return undefined;
  announce(row);
  return row;
}
