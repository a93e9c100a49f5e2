import { type Actor, requireRole } from "../access/actor";
import type { EscalationChange } from "../escalations/change";
import { decidedState } from "../escalations/decided-state";
import { overrideOf } from "../escalations/overridden";
import { readAnswer } from "../escalations/read-answer";
import type { AnswerInput } from "../escalations/schema/answer";
import type { StoredReply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import type { EscalationRow } from "../escalations/store/row";
import { titleOf } from "../escalations/title";
import { isApproved } from "../escalations/vocabulary";
import { EDITED_VALUE } from "../evidence/markers";
import { Masker } from "../evidence/masker";
import { Vault } from "../evidence/vault";
import { Problem } from "../platform/errors";
import { parseStored } from "../platform/json/parse";
import { needsTwo } from "../settings/capabilities";
import { checkEdit } from "./edit";
import {
  planFirstApproval,
  readFirstApproval,
  repeatsFirstEdit,
  withFirstApproversNote,
} from "./two-person";

/** What only the caller knows of how an answer was given. */
export interface AnswerSource {
  /** How long the item was open and visible in the console. */
  reviewMs?: number;
  bulk?: true;
}

/** Questions and options come from the masked request, so only what the member wrote is masked. */
function maskReply(reply: StoredReply, masker: Masker): StoredReply {
  const answers = reply.answers?.map((given) => ({ ...given, text: masker.mask(given.text, {}) }));
  const edited = reply.arguments;
  return {
    ...reply,
    answers: answers ?? null,
    arguments:
      edited === null
        ? null
        : masker.mask(edited, { free: true, isCall: true }, ["action", "arguments"]),
    note: masker.mask(reply.note, {}),
  };
}

/** A title that was derived from the call follows it, so that it never names an amount that was changed. */
function titleAfterEdit(
  row: EscalationRow,
  request: StoredRequest,
  edited: StoredReply["arguments"],
): string {
  const { action } = request;
  if (row.kind !== "approval" || !action || (edited === null && !row.firstApproval))
    return row.title;
  return titleOf(row.kind, {
    ...request,
    action: { ...action, arguments: edited ?? action.arguments },
  });
}

/** The change that an answer makes: a decision, or the first of two approvals. */
export async function planDecision(
  decider: Actor,
  row: EscalationRow,
  input: AnswerInput,
  source: AnswerSource,
): Promise<EscalationChange> {
  const request = parseStored<StoredRequest>(row.request);
  const vault = new Vault(row.sealed);
  let { verdict, reply } = readAnswer(row.kind, request, input);
  if (reply.limit !== undefined) requireRole(decider, "manager");

  const vote = readFirstApproval(row);
  if (source.bulk && verdict === "approve" && vote && vote.arguments !== null) {
    throw new Problem("conflict", `${vote.by} changed the arguments of one. Answer it alone.`);
  }
  let editHash: string | undefined;
  if (verdict === "edit" && request.action) {
    editHash = repeatsFirstEdit(vote, reply.arguments)
      ? vote.callHash
      : await checkEdit(row, request.action, reply.arguments, vault);
    if (!editHash) [verdict, reply] = ["approve", { ...reply, arguments: null }];
  }
  const { suggestion, sensitive } = vault.unseal(request);
  let masked = maskReply(reply, new Masker(vault, decider.organization, sensitive, EDITED_VALUE));
  const sealed = vault.encrypted();
  const title = titleAfterEdit(row, request, masked.arguments);
  const takesTwo =
    isApproved(verdict) && needsTwo(decider.organization, vault.restoreText(row.tool ?? ""));
  if (takesTwo) {
    const callHash = editHash ?? row.subjectHash;
    const waiting = planFirstApproval(decider, row, { reply: masked, callHash, sealed });
    if (waiting) return { ...waiting, set: { ...waiting.set, title } };
    if (vote) masked = withFirstApproversNote(vote, masked);
  }

  const isPerson = decider.type === "user";
  const override = isPerson
    ? overrideOf(row.kind, suggestion, verdict, vault.unseal(masked))
    : null;
  const set = {
    title,
    sealed,
    overridden: override === null ? null : override !== false,
    overrideWay: override || null,
    editHash: editHash ?? null,
    feedback: isPerson ? [...new Set(input.feedback)] : [],
    reviewMs: source.reviewMs ?? null,
    bulk: source.bulk ?? null,
    // It stays on record after a rejection too. Where one approval is now enough, it played no part.
    firstApproval: takesTwo || !isApproved(verdict) ? row.firstApproval : null,
    ...decidedState(row, decider, { verdict, reply: masked }, request.validFor),
  };
  return { event: "decided", set };
}
