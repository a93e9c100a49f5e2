import type { Actor } from "../access/actor";
import type { Change } from "../escalations/change";
import { problemAbout } from "../escalations/hand-over";
import type { FirstApproval, Reply } from "../escalations/schema/escalation";
import type { Row } from "../escalations/store/row";
import { now } from "../platform/clock";
import type { Statement } from "../platform/db";
import { recording } from "../platform/history";
import { parseStored } from "../platform/json/parse";
import { canonicalJson, stringifyJson } from "../platform/json/stringify";
import type { Json } from "../platform/json/value";
import { unclaimed } from "../teamwork/claim";

/** What `firstApproval` holds. Its arguments and note are masked. */
export interface Vote extends FirstApproval {
  userId: string;
  /** The hash of the call that was approved, edited or not. */
  callHash: string;
  assumptionWrong: boolean;
}

export function voteOn({ firstApproval }: Row): Vote | undefined {
  return firstApproval ? parseStored<Vote>(firstApproval) : undefined;
}

/** Whether an edit is the first approver's, sent back as it is shown: markers and all. */
export function secondsEdit(vote: Vote | undefined, edited: Json): vote is Vote {
  return (
    !!vote && vote.arguments !== null && canonicalJson(vote.arguments) === canonicalJson(edited)
  );
}

/** In an entry of their own, since the audit log's entries cannot be erased. */
function keepReplacedWords(approver: Actor, { id }: Row, vote: Vote): Statement[] | undefined {
  if (vote.arguments === null && !vote.note) return undefined;
  const detail = { from: vote.by, details: { arguments: vote.arguments, note: vote.note } };
  return [recording(approver, "approval_replaced", { escalationId: id, detail })];
}

/** The change that keeps it pending, unless someone else has approved this very call. */
export function firstApproval(
  approver: Actor,
  row: Row,
  { reply, callHash, sealed }: { reply: Reply; callHash: string; sealed: string | null },
): Change | undefined {
  const earlier = voteOn(row);
  if (earlier?.callHash === callHash) {
    if (earlier.userId !== approver.id) return undefined;
    const message = "You have approved this already. It needs a second person.";
    throw problemAbout(approver, row, "already_approved", message);
  }
  const vote: Vote = {
    by: approver.name,
    at: now().toISOString(),
    arguments: reply.arguments,
    note: reply.note,
    userId: approver.id,
    callHash,
    assumptionWrong: reply.assumptionWrong,
  };
  // A plain first approval leaves a colleague, who is approving the same call, nothing new to read.
  const isNews = earlier || reply.arguments !== null || reply.note || reply.assumptionWrong;
  const revision = row.revision + (isNews ? 1 : 0);
  return {
    event: "first_approval",
    detail: { edited: reply.arguments !== null, replaces: earlier?.by },
    statements: earlier && keepReplacedWords(approver, row, earlier),
    set: { ...unclaimed(row), firstApproval: stringifyJson(vote), sealed, revision },
  };
}

/** The agent hears from both. */
export function withFirstVoice(vote: Vote, reply: Reply): Reply {
  return {
    ...reply,
    note: [vote.note, reply.note].filter(Boolean).join("\n\n") || null,
    assumptionWrong: vote.assumptionWrong || reply.assumptionWrong,
  };
}
