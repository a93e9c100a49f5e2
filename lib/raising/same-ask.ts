import { type Ask, askOf, isSameAsk } from "../escalations/ask";
import { unsealedRequest } from "../escalations/present";
import type { EscalationRow } from "../escalations/store/row";

const DROPPED_FIELD = "Ignored the unknown field";

/** Leaves out of an ask the kinds of part that were dropped from the stored one as it arrived. */
function withoutDroppedParts({ title, questions, action, alert }: Ask, stored: Ask): Ask {
  const kept = questions?.map((question, index) => ({
    ...question,
    options:
      stored.questions?.[index]?.options &&
      question.options?.map(({ label, description }) => ({ label, description })),
  }));
  return askOf({
    kind: stored.kind,
    title,
    questions: stored.questions && kept,
    action: action && { tool: action.tool, arguments: action.arguments },
    alert,
  });
}

/** Up to 0.2.0, only the subject was hashed. The rest is compared with the stored request. */
function hasSameStoredAsk(row: EscalationRow, draft: EscalationRow): boolean {
  const isSameSubject = row.subjectHash === draft.subjectHash;
  // Holdpoint wrote a denied call's record itself, from the call alone.
  if (row.erased === "everything" || draft.askHash === draft.subjectHash) return isSameSubject;
  const [before, again] = [unsealedRequest(row), unsealedRequest(draft)];
  // Masking may have changed a summary for good. Where it is the ask, the subject covers it.
  const stored = askOf({ ...before, kind: row.kind, summary: undefined });
  const asked = askOf({ ...again, kind: draft.kind, summary: undefined });
  if (!before.warnings.some((warning) => warning.startsWith(DROPPED_FIELD))) {
    return isSameSubject && isSameAsk(stored, asked);
  }
  const isOnlySummary = !(stored.title || stored.questions || stored.action);
  if (isOnlySummary && row.erased) return isSameSubject;
  if (isOnlySummary && before.summary !== again.summary) return false;
  return isSameAsk(stored, withoutDroppedParts(asked, stored));
}

/** Whether a decision on the row covers the draft. */
export function asksTheSame(row: EscalationRow, draft: EscalationRow): boolean {
  if (row.askHash === null) return hasSameStoredAsk(row, draft);
  return row.askHash === draft.askHash && row.subjectHash === draft.subjectHash;
}
