import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import { announce } from "./announce";
import { findEscalation } from "./change";
import { draftRow, refusalOf } from "./draft";
import { foldAlert } from "./fold";
import { problemAbout } from "./hand-over";
import { readRequest } from "./read-request";
import { routed } from "./routing/route";
import { withStandingAnswer } from "./standing-answers/apply";
import { insertRow } from "./store/insert";
import { idForKey } from "./store/read";
import type { Row } from "./store/row";
import { type Raised, supersede } from "./supersede";

async function replay(agent: AgentActor, draft: Row): Promise<Row | undefined> {
  const id = draft.keyHash && (await idForKey(agent.id, draft.keyHash));
  if (!id) return undefined;
  const existing = await findEscalation(agent, id);
  if (existing.askHash === draft.askHash) return existing;
  throw problemAbout(
    agent,
    existing,
    "key_conflict",
    `This key already names another ask, whose decision does not cover this one. For other work, use another key. To replace it, send supersedes: "${id}".`,
  );
}

export async function raise(actor: Actor, body: unknown, headerKey?: string): Promise<Raised> {
  requireAgent(actor);
  const request = readRequest(body, headerKey);
  if (request.supersedes !== undefined) return supersede(actor, request.supersedes, request);

  const draft = await withStandingAnswer(actor, request, draftRow(actor, request));
  const refusal = refusalOf(actor, request);
  const isAlert = draft.kind === "alert";
  // Most raises are new, so they try the insert first. A folded key is not in its unique index.
  let lookFirst = isAlert || refusal !== undefined;
  for (;;) {
    if (lookFirst) {
      const replayed = await replay(actor, draft);
      if (replayed) return { row: replayed, created: false };
      if (refusal) throw refusal;
      const folded = isAlert && (await foldAlert(actor, draft));
      if (folded) return { row: folded, created: false };
    }
    const write = await routed(actor, draft);
    if (await insertRow(write)) {
      announce(write.row);
      return { row: write.row, created: true };
    }
    lookFirst = true;
  }
}
