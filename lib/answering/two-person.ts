import type { Actor } from "../access/actor";
import type { EscalationChange } from "../escalations/change";
import { problemWithEscalation } from "../escalations/pick-up";
import type { FirstApproval, StoredReply } from "../escalations/schema/escalation";
import type { EscalationRow } from "../escalations/store/row";
import { now } from "../platform/clock";
import type { Statement } from "../platform/db";
import { historyStatement } from "../platform/history";
import { parseStored } from "../platform/json/parse";
import { canonicalJson, stringifyJson } from "../platform/json/stringify";
import type { Json } from "../platform/json/value";
import { stateBeforeClaim } from "../teamwork/claim";

/** What `firstApproval` holds. Its arguments and note are masked. */
export interface StoredApproval extends FirstApproval {
  userId: string;
  /** The hash of the call that was approved, edited or not. */
  callHash: string;
  assumptionWrong: boolean;
}

export function readFirstApproval({ firstApproval }: EscalationRow): StoredApproval | undefined {
  return firstApproval ? parseStored<StoredApproval>(firstApproval) : undefined;
}

/** Whether an edit is the first approver's, sent back as it is shown: markers and all. */
export function repeatsFirstEdit(
  vote: StoredApproval | undefined,
  edited: Json,
): vote is StoredApproval {
  return (
    !!vote && vote.arguments !== null && canonicalJson(vote.arguments) === canonicalJson(edited)
  );
}

/** In an entry of their own, since the audit log's entries cannot be erased. */
function keepReplacedWords(
  approver: Actor,
  { id }: EscalationRow,
  vote: StoredApproval,
): Statement[] | undefined {
  if (vote.arguments === null && !vote.note) return undefined;
  const detail = { from: vote.by, details: { arguments: vote.arguments, note: vote.note } };
  return [historyStatement(approver, "approval_replaced", { escalationId: id, detail })];
}

/** The change that keeps it pending, unless someone else has approved this very call. */
export function planFirstApproval(
  approver: Actor,
  row: EscalationRow,
  { reply, callHash, sealed }: { reply: StoredReply; callHash: string; sealed: string | null },
): EscalationChange | undefined {
  const earlier = readFirstApproval(row);
  if (earlier?.callHash === callHash) {
    if (earlier.userId !== approver.id) return undefined;
    const message = "You have approved this already. It needs a second person.";
    throw problemWithEscalation(approver, row, "already_approved", message);
  }
  const vote: StoredApproval = {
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
    set: { ...stateBeforeClaim(row), firstApproval: stringifyJson(vote), sealed, revision },
  };
}

/** The agent hears from both. */
export function withFirstApproversNote(vote: StoredApproval, reply: StoredReply): StoredReply {
  return {
    ...reply,
    note: [vote.note, reply.note].filter(Boolean).join("\n\n") || null,
    assumptionWrong: vote.assumptionWrong || reply.assumptionWrong,
  };
}
