import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import { announceChange } from "../escalations/announce";
import { findEscalation } from "../escalations/change";
import { problemWithEscalation } from "../escalations/pick-up";
import type { RaiseRequest } from "../escalations/schema/request";
import { insertAlone, insertRow } from "../escalations/store/insert";
import { idForKey } from "../escalations/store/read";
import type { EscalationRow } from "../escalations/store/row";
import type { Statement } from "../platform/db";
import type { Problem } from "../platform/errors";
import { routeEscalation } from "../routing/route";
import { storeWithStandingAnswers } from "../standing-answers/apply";
import { isRefusal } from "../standing-answers/judge";
import { withDerivedKey } from "./derived-key";
import { draftRow, findRefusal } from "./draft";
import { foldAlert } from "./fold";
import { readRequest } from "./read-request";
import { asksTheSame } from "./same-ask";
import { type RaiseResult, supersedeEscalation } from "./supersede";

export function keyConflict(agent: AgentActor, existing: EscalationRow): Problem {
  return problemWithEscalation(
    agent,
    existing,
    "key_conflict",
    `This key already names another ask, whose decision does not cover this one. For other work, use another key. To replace it, send supersedes: "${existing.id}".`,
  );
}

async function replay(agent: AgentActor, draft: EscalationRow): Promise<EscalationRow | undefined> {
  const id = draft.keyHash && (await idForKey(agent.id, draft.keyHash));
  if (!id) return undefined;
  const existing = await findEscalation(agent, id);
  if (asksTheSame(existing, draft)) return existing;
  throw keyConflict(agent, existing);
}

/** Stores the draft, unless it is a retry or folds. `refusal` is thrown only if it is no retry. */
export async function raiseDraft(
  agent: AgentActor,
  draft: EscalationRow,
  {
    refusal,
    statements,
    quoted,
  }: { refusal?: Problem; statements?: Statement[]; quoted?: EscalationRow } = {},
): Promise<RaiseResult> {
  const isAlert = draft.kind === "alert";
  // Most raises are new, so they try the insert first. A folded key is not in its unique index.
  let lookFirst = isAlert || refusal !== undefined;
  for (;;) {
    if (lookFirst) {
      const replayed = await replay(agent, draft);
      if (replayed) return { row: replayed, created: false };
      if (refusal) throw refusal;
      const folded = isAlert && (await foldAlert(agent, draft));
      if (folded) return { row: folded, created: false };
    }
    const write = await routeEscalation(agent, draft, { quoted });
    if (await (statements ? insertAlone({ ...write, statements }) : insertRow(write))) {
      announceChange(write.row);
      return { row: write.row, created: true };
    }
    lookFirst = true;
  }
}

export async function raiseRequest(agent: AgentActor, request: RaiseRequest): Promise<RaiseResult> {
  if (request.supersedes !== undefined)
    return supersedeEscalation(agent, request.supersedes, request);
  return storeWithStandingAnswers(agent, request, draftRow(agent, request), (row, statements) => {
    // No one will read what a standing answer turns down, so it needs no evidence.
    const refusal = isRefusal(row) ? undefined : findRefusal(agent, request);
    return raiseDraft(agent, row, { refusal, statements });
  });
}

export async function raiseEscalation(
  actor: Actor,
  body: unknown,
  headerKey?: string,
): Promise<RaiseResult> {
  requireAgent(actor);
  return raiseRequest(actor, await withDerivedKey(actor, readRequest(body, headerKey)));
}
