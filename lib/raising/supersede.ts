import type { AgentActor } from "../access/actor";
import { announceChange } from "../escalations/announce";
import { buildUpdate, type EscalationChange, findEscalation } from "../escalations/change";
import { requireOwnAsk } from "../escalations/ownership";
import { problemWithEscalation } from "../escalations/pick-up";
import { unsealedRequest } from "../escalations/present";
import type { RaiseRequest } from "../escalations/schema/request";
import { insertRows } from "../escalations/store/insert";
import { writeWithOutbox } from "../escalations/store/outbox";
import { idForKey } from "../escalations/store/read";
import type { EscalationRow } from "../escalations/store/row";
import { updateRows } from "../escalations/store/update";
import { now } from "../platform/clock";
import { inHotTransaction, type Statement } from "../platform/db";
import { Problem } from "../platform/errors";
import { routeEscalation } from "../routing/route";
import { storeWithStandingAnswers } from "../standing-answers/apply";
import { draftRow, findRefusal } from "./draft";
import { asksTheSame } from "./same-ask";

export interface RaiseResult {
  row: EscalationRow;
  /** False for a replay, and for an alert that folded. */
  created: boolean;
}

async function replaySuccessor(
  agent: AgentActor,
  id: string,
  request: RaiseRequest,
): Promise<EscalationRow> {
  const successor = await findEscalation(agent, id);
  if (asksTheSame(successor, draftRow(agent, request))) return successor;
  const message = `That escalation was already replaced by another ask. To replace that one, send supersedes: "${id}".`;
  throw problemWithEscalation(agent, successor, "already_superseded", message);
}

function retire(old: EscalationRow, successor: EscalationRow): EscalationChange {
  const closing = old.status === "pending" && { status: "withdrawn" as const, closedAt: now() };
  const keyHash = old.keyHash === successor.keyHash ? null : old.keyHash;
  return {
    event: "superseded",
    set: { ...closing, keyHash, supersededById: successor.id, restoredAt: null },
  };
}

async function refuseTakenKey(
  agent: AgentActor,
  old: EscalationRow,
  draft: EscalationRow,
): Promise<void> {
  const id = draft.keyHash && (await idForKey(agent.id, draft.keyHash));
  if (!id || id === old.id) return;
  const holder = await findEscalation(agent, id);
  // The same request, sent twice at once, may have just made this successor.
  if (holder.supersedesId === old.id) return;
  const message = "This key names an escalation other than the one in supersedes.";
  throw problemWithEscalation(agent, holder, "key_conflict", message);
}

/** One that already has a successor is returned too, since the request may be a retry. */
export async function findSupersedable(agent: AgentActor, id: string): Promise<EscalationRow> {
  const old = await findEscalation(agent, id);
  requireOwnAsk(agent, old);
  if (!old.redeemedAt || old.resultStatus === "failed") return old;
  const message =
    "That approval was redeemed, so its call may have run. If it failed, report that result first.";
  throw problemWithEscalation(agent, old, "already_redeemed", message);
}

/** Returns nothing if the old escalation has changed since it was read. */
async function replace(
  agent: AgentActor,
  old: EscalationRow,
  draft: EscalationRow,
  statements?: Statement[],
): Promise<EscalationRow | undefined> {
  const retirement = await buildUpdate(old, retire(old, draft), agent);
  const successor = { ...(await routeEscalation(agent, draft, { predecessor: old })), statements };
  const held = await inHotTransaction(async (connection) => {
    const [retired] = await writeWithOutbox(connection, [retirement], updateRows);
    if (!retired) return false;
    const [inserted] = await writeWithOutbox(connection, [successor], insertRows);
    if (inserted) return true;
    throw new Problem("conflict", "Another escalation has this key, or is this same alert.");
  });
  if (!held) return undefined;
  announceChange(retirement.row);
  announceChange(successor.row);
  return successor.row;
}

/** Retires the old escalation and raises its successor, in one transaction. */
export async function supersedeEscalation(
  agent: AgentActor,
  oldId: string,
  request: RaiseRequest,
): Promise<RaiseResult> {
  for (;;) {
    const old = await findSupersedable(agent, oldId);
    if (old.supersededById) {
      return { row: await replaySuccessor(agent, old.supersededById, request), created: false };
    }
    const refusal = findRefusal(agent, request);
    if (refusal) throw refusal;
    const keyed = { ...request, key: request.key ?? unsealedRequest(old).key };
    const draft = draftRow(agent, keyed);
    await refuseTakenKey(agent, old, draft);
    const row = await storeWithStandingAnswers(agent, keyed, draft, (judged, statements) =>
      replace(agent, old, judged, statements),
    );
    if (row) return { row, created: true };
  }
}
